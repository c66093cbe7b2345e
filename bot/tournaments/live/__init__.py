"""Tournaments in progress. They are played at ordinary tables."""
