"""The colours of a table. Sprites are drawn in inks, and a theme says what colour each ink is."""

from enum import IntEnum, StrEnum, auto


class Theme(StrEnum):
    CLASSIC = "classic"
    HIGH_CONTRAST = "high_contrast"
    FOUR_COLOUR = "four_colour"


class Ink(IntEnum):
    """An ink's value is its index in the palette. Index 0 means "nothing drawn here"."""

    FELT = auto()
    PATTERN = auto()
    GAP = auto()
    SHADOW = auto()
    ODD_BACK = auto()
    EVEN_BACK = auto()
    BORDER = auto()
    LETTER = auto()
    PAPER = auto()
    CLUBS = auto()
    DIAMONDS = auto()
    HEARTS = auto()
    SPADES = auto()
    DIAMOND_CORE = auto()  # the inside of the suit's sign
    HEART_CORE = auto()
    JOKER = auto()
    OPEN = auto()
    MATCH = auto()
    MISS = auto()


# Every red is slightly orange, because people who cannot see red see a pure red as nearly black.
_CLASSIC = {
    Ink.FELT: "#177046",
    Ink.PATTERN: "#1a764a",
    Ink.GAP: "#0f5334",
    Ink.SHADOW: "#07231a",
    Ink.ODD_BACK: "#1d4796",
    Ink.EVEN_BACK: "#661535",
    Ink.BORDER: "#f4eedd",
    Ink.LETTER: "#ffd66b",
    Ink.PAPER: "#ffffff",
    Ink.CLUBS: "#111118",
    Ink.DIAMONDS: "#ee3524",
    Ink.HEARTS: "#ee3524",
    Ink.SPADES: "#111118",
    Ink.DIAMOND_CORE: "#ff8f80",
    Ink.HEART_CORE: "#ff8f80",
    Ink.JOKER: "#6d2fb8",
    Ink.OPEN: "#ffc526",
    Ink.MATCH: "#5cf78e",
    Ink.MISS: "#e5261f",
}

COLOURS: dict[Theme, dict[Ink, str]] = {
    Theme.CLASSIC: _CLASSIC,
    Theme.HIGH_CONTRAST: _CLASSIC
    | {
        Ink.FELT: "#000000",
        Ink.PATTERN: "#000000",
        Ink.GAP: "#3c3c3c",
        Ink.SHADOW: "#000000",
        Ink.ODD_BACK: "#0a2fa0",
        Ink.EVEN_BACK: "#000000",
        Ink.BORDER: "#ffffff",
        Ink.LETTER: "#ffee33",
        Ink.CLUBS: "#000000",
        Ink.SPADES: "#000000",
        Ink.DIAMOND_CORE: "#ffffff",
        Ink.HEART_CORE: "#ffffff",
        Ink.OPEN: "#ffd500",
        Ink.MATCH: "#3dffb0",
    },
    # Red suits are warm and light inside, and black suits are dark, so they still form two groups.
    Theme.FOUR_COLOUR: _CLASSIC
    | {
        Ink.CLUBS: "#0a28a8",
        Ink.DIAMONDS: "#c47a00",
        Ink.HEARTS: "#ee1c5c",
        Ink.DIAMOND_CORE: "#ffd21f",
        Ink.HEART_CORE: "#ffa3c2",
    },
}
