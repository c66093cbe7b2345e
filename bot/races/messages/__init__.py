"""The messages of races and daily deals."""
