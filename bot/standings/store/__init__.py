"""Results, ratings, leaderboards and seasons in the database."""
