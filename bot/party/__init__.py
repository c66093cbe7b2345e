"""The party: one board that a whole channel plays at once."""
