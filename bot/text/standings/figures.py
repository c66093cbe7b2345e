"""Places, times and ratings, written the same way wherever they appear."""

from collections.abc import Sequence

from bot.game.counting import Solo
from bot.text.catalogue import Words

DOT = " · "

_MEDALS = "🥇🥈🥉"
_MOST_NAMED = 3


def place_mark(place: int) -> str:
    """Never `4.`, which Discord would take for a list and renumber."""
    return _MEDALS[place - 1] if place <= len(_MEDALS) else f"`{place:>2}`"


def small(*parts: str) -> str:
    return "-# " + DOT.join(parts)


def clock(millis: int) -> str:
    minutes, tenths = divmod(millis // 100, 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def solo_score(words: Words, solo: Solo) -> str:
    return words("figure.solo", count=solo.turns, time=clock(solo.millis))


def rating(value: int, provisional: bool) -> str:
    return f"{value}?" if provisional else str(value)


def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "±0"


def listed(words: Words, names: Sequence[str], count: int | None = None) -> str:
    """The first few of `count` names, in bold."""
    shown = [f"**{name}**" for name in names[:_MOST_NAMED]]
    if more := (count or len(names)) - len(shown):
        shown.append(words("figure.others", count=more))
    *first, last = shown
    return words("figure.and", first=", ".join(first), last=last) if first else last
