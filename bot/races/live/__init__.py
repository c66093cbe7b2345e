"""Races and daily deals while they are played. Each player has a private table."""
