"""Composes the message of a table, and shows it."""
