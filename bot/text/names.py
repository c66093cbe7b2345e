"""Names and other text from users, made safe for a message."""

import re
import unicodedata

from bot.game.seats import Person, Seat
from bot.text.catalogue import Words

# Twelve escaped names must fit in one message beside a text board.
_LONGEST = 20

_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]#-]")
_JOINER = "\u200d"  # emoji and some scripts need it, so it is the one invisible character kept
_BREAK = "\u200b"


def plain(name: str) -> str:
    """`name`, shortened and with no invisible characters, as `literal` text."""
    visible = "".join(
        char
        for char in " ".join(name.split())
        if char == _JOINER or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    if len(visible) > _LONGEST:
        visible = visible[: _LONGEST - 1] + "…"
    return literal(visible.strip() or "?")


def literal(line: str) -> str:
    """A line of visible text, escaped so that it cannot ping, link, format or reorder a message."""
    text = _MARKDOWN.sub(r"\\\g<0>", line)
    # These start a mention, a link, an emoji or, after a digit, a numbered list.
    text = re.sub(r"[@:.](?=\S)|(?<=\d)\.", rf"\g<0>{_BREAK}", text)
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in text):
        return f"\u2068{text}\u2069"
    return text


def seat_name(words: Words, seats: tuple[Seat, ...], index: int) -> str:
    player = seats[index].player
    if isinstance(player, Person):
        return words("name.anonymous") if player.id is None else plain(player.name)
    computers = [each for each, seat in enumerate(seats) if not seat.human]
    if len(computers) == 1:
        return words("name.only_computer")
    number = computers.index(index) + 1
    return words("name.computer", number=number, level=words(f"level.{player.level}"))


def seat_mention(words: Words, seats: tuple[Seat, ...], index: int) -> str:
    player = seats[index].player
    if isinstance(player, Person) and player.id is not None:
        return f"<@{player.id}>"
    return seat_name(words, seats, index)
