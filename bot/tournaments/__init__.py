"""Tournaments: rounds of tables in threads."""
