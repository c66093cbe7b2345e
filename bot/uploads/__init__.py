"""Reads the files that people upload: word lists and pictures."""
