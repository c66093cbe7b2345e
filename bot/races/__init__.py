"""Races and the daily deal: everyone plays a private board with equal luck."""
