"""The messages of a party."""
