"""Showing a tournament in its channel and its threads."""
