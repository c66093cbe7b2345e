"""Moves in a game."""
