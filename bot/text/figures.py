"""Formats places, numbers, times and lists of names."""

from collections.abc import Sequence

from babel.numbers import format_decimal

from bot.text.catalogue import Words

DOT = " · "

_MEDALS = "🥇🥈🥉"
_MOST_NAMED = 4


def place_mark(place: int, *, medal: bool = True) -> str:
    """A medal or a number. Never `4.`, which Discord would read as a list and renumber."""
    return _MEDALS[place - 1] if medal and place <= len(_MEDALS) else f"`{place:>2}`"


def small(*parts: str) -> str:
    """One line in Discord's small text."""
    return "-# " + DOT.join(parts)


def tenths(words: Words, number: float, pattern: str = "0.0") -> str:
    return format_decimal(number, pattern, locale=words.language)


def clock(words: Words, millis: int) -> str:
    """Minutes and seconds, such as `3:07.4`."""
    minutes, rest = divmod(millis // 100, 600)
    return f"{minutes}:{tenths(words, rest / 10, '00.0')}"


def minutes_and_seconds(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "±0"


def first_of(words: Words, items: Sequence[str], most: int) -> str:
    """Joins with commas. A long list ends with how many were left out."""
    if len(items) <= most:
        return ", ".join(items)
    others = words("figure.others", count=len(items) - most + 1)
    return words("figure.and", first=", ".join(items[: most - 1]), last=others)


def listed(words: Words, names: Sequence[str]) -> str:
    """Joins names, each in bold. A long list ends with how many were left out."""
    shown = [f"**{name}**" for name in names]
    if len(shown) > _MOST_NAMED:
        shown[_MOST_NAMED - 1 :] = [words("figure.others", count=len(shown) - _MOST_NAMED + 1)]
    *first, last = shown
    return words("figure.and", first=", ".join(first), last=last) if first else last
