"""Parties in progress."""
