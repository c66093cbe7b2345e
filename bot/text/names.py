"""Names and other text from users, made safe for a message."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from bot.game.seats import Person, Seat
from bot.text.catalogue import Words

# Twelve escaped names must fit in one message beside a text board.
_LONGEST = 20

_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]#-]")
_JOINER = "\u200d"  # emoji and some scripts need it, so it is the one invisible character kept
_BREAK = "\u200b"
# Unicode calls these letters and symbols, but they are drawn as spaces.
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\U0001d159]")


def plain(name: str) -> str:
    """`name`, shortened and with no invisible characters, as `literal` text."""
    return literal(_shortened(visible(name)) or "?")


def readable_name(name: str, username: str) -> str:
    """`name`, or the username if nothing in `name` can be seen."""
    return name if visible(name) else username


def distinct_names(people: Sequence[Person], ambiguous: Collection[int | None] = ()) -> list[str]:
    """Each person's name as `plain` gives it, except that no two look the same.

    A shared name gets its owner's username. So do the names of the ids in `ambiguous`.
    """
    return [literal(label) for label in distinct_labels(people, ambiguous)]


def distinct_labels(people: Sequence[Person], ambiguous: Collection[int | None] = ()) -> list[str]:
    """`distinct_names` before they are escaped for a message."""
    names = [visible(person.name) or person.username for person in people]
    labels = [_shortened(name) for name in names]
    if (shared := _repeated(labels)) or ambiguous:
        for index, person in enumerate(people):
            if index in shared or person.id in ambiguous:
                labels[index] = _with_username(names[index], person)
        # A nickname can copy another's label, and two long usernames can begin alike.
        for index in _repeated(labels):
            labels[index] = _with_id(names[index], people[index])
    return [label or "?" for label in labels]


def names_by_key(words: Words, people: Mapping[int, Person]) -> dict[int, str]:
    """`distinct_names` for people of whom some may have been forgotten."""
    known = {key: person for key, person in people.items() if person.id}
    names = dict(zip(known, distinct_names([*known.values()]), strict=True))
    return dict.fromkeys(people, words("name.anonymous")) | names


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
        return words("name.anonymous") if player.id is None else _seated_name(seats, player)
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


def _seated_name(seats: tuple[Seat, ...], person: Person) -> str:
    players = (seat.player for seat in seats)
    named = tuple(each for each in players if isinstance(each, Person) and each.id is not None)
    return _names_at_table(named, tuple(each.username for each in named))[named.index(person)]


@lru_cache(maxsize=2048)  # every board names its players several times
def _names_at_table(people: tuple[Person, ...], _usernames: tuple[str, ...]) -> list[str]:
    """The usernames are in the cache's key, because people compare equal without them."""
    return distinct_names(people)


def visible(name: str) -> str:
    """`name` without its invisible characters, or an empty string if it has no others."""
    words = _BLANKS.sub(" ", name).split()
    kept = "".join(
        char
        for char in " ".join(words)
        if char == _JOINER or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    # Marks and joiners only change the character before them.
    seen = any(char not in f" {_JOINER}" and unicodedata.category(char)[0] != "M" for char in kept)
    return kept.strip() if seen else ""


def _shortened(name: str, most: int = _LONGEST) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"


def _repeated(labels: Sequence[str]) -> set[int]:
    """The indexes of the labels that look like another."""
    looks = [_look(label) for label in labels]
    counts = Counter(looks)
    return {index for index, look in enumerate(looks) if counts[look] > 1}


def _look(label: str) -> str:
    """Equal for labels that differ only in case, spacing, letter style or hidden marks."""
    folded = unicodedata.normalize("NFKC", label).casefold()
    return re.sub(f"[ {_JOINER}\u034f\ufe00-\ufe0f]", "", folded)


def _with_username(name: str, person: Person) -> str:
    if not person.username:
        return _with_id(name, person)
    both = f"{name} ({person.username})"
    return both if len(both) <= _LONGEST else _shortened(person.username)


def _with_id(name: str, person: Person) -> str:
    digits = f" ({str(person.id)[-4:]})"
    return _shortened(name, _LONGEST - len(digits)) + digits
