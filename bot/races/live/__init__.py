"""Races, daily deals and practices while they are played. Each player has a private table."""
