"""Fonts, pictures, puzzles and message catalogues, found with `importlib.resources`."""
