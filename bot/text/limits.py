"""Discord's limits on a message and its controls."""

MOST_CHARACTERS = 2000
MOST_ALT_CHARACTERS = 1024
MOST_CHOICES = 25  # in a menu, or suggested for an option
