"""Charts, podiums and replays."""
