"""How much text Discord takes."""

MOST_CHARACTERS = 2000
MOST_ALT_CHARACTERS = 1024
