"""Results, charts, podiums and replays."""
