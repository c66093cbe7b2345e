"""Results, ratings, leaderboards, seasons and summaries."""
