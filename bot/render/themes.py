"""The colours of a table."""

from enum import StrEnum


class Theme(StrEnum):
    CLASSIC = "classic"
    HIGH_CONTRAST = "high_contrast"
    FOUR_COLOUR = "four_colour"
