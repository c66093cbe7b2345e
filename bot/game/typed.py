"""Decides whether a message is a move or chat. A flip cannot be undone, so doubt means chat."""

import re
import unicodedata

from bot.game.labels import Label

# Far longer than any move. The limit keeps a flood of long messages cheap to read.
_LONGEST = 60

# Cyrillic and Greek letters that look like a Latin capital, as a phone left on another keyboard
# types them. Text is put in capitals first, so `в` reads as the `B` on its key.
_LOOK_ALIKES = str.maketrans("АВСЕНІЈКМОРЅТХУΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABCEHIJKMOPSTXYABEZHIKMNOPTYX")

# A letter typed for a digit is accepted only beside a digit: `b1o` is B10, `AI` is chat.
_NUMBER = "[0-9]{1,2}|1[OIL]|[IL][0-9]"
_DIGIT_SLIPS = str.maketrans("OIL", "011")
_LETTER_FIRST = rf"([A-Z]) ?({_NUMBER})"
_NUMBER_FIRST = r"([0-9]{1,2}) ?([A-Z])"
_BETWEEN = " ?(?:(?:AND|THEN|UND|ET|Y|E|と) )?"
_FORMS = [
    re.compile(form)
    for form in (
        _LETTER_FIRST,
        _NUMBER_FIRST,
        _LETTER_FIRST + _BETWEEN + _LETTER_FIRST,
        _NUMBER_FIRST + _BETWEEN + _NUMBER_FIRST,
        # Mixed orders need a gap between the two, because `b77c` is ambiguous.
        _LETTER_FIRST + " " + _NUMBER_FIRST,
        _NUMBER_FIRST + " " + _LETTER_FIRST,
    )
]
_JOINED = re.compile(r"(?<=[A-Z0-9])と(?=[A-Z0-9])")

# Chat that would otherwise read as coordinates once its punctuation is gone.
_CHAT = re.compile(
    r"""
      [<$€£¥%@]                    # mentions, custom emoji, `<3`, prices
    | [♠-♧°\u0300-\u036f]          # `a 7♥`, `5°C`, and words with accents: `é 7`
    | ^\W*A\ [0-9]+\ ?[!?]         # `a 7!`, of a card just turned
    | ^[!?/.]D(?:4|6|8|10|12|20)$  # a roll for a dice bot
    | [:;=]['-]?[A-Z]\b(?!\ ?\d)   # :D and ;P
    | :[A-Z0-9]+:                  # :b7:
    | ^\W*(?:B2B|F2F|P2P|R2\W?D2|1\W?V\W?1|O7|0[\W_]?O|O[\W_]?0|[0-9]+\ ?X|X\ ?[0-9]+)\W*$
    """,
    re.VERBOSE,
)

_SLANG = re.compile(r"\W*(?:[HLMW]8|N1|K9|[0-9]+ ?[A-Z])\W*", re.IGNORECASE)

# `flip`, or the slash command sent as plain text. In `flip a 7`, the 7 is a rank and not a place.
_COMMAND = re.compile(r"\s*(?:/?pelman\s+|/)?flip\b(?!\s+a\s+\d)\s*(?:cards\s*:)?", re.IGNORECASE)


def read_move(text: str) -> tuple[Label, ...]:
    """The one or two coordinates that make up the whole of `text`, or none if it is chat."""
    if len(text) > _LONGEST or "ª" in text or "º" in text:
        return ()
    folded = "".join(map(_fold, unicodedata.normalize("NFKD", text).upper()))
    folded = folded.translate(_LOOK_ALIKES)
    if _CHAT.search(folded):
        return ()
    words = " ".join(re.findall(r"[^\W_]+", _JOINED.sub(" ", folded)))
    for form in _FORMS:
        if match := form.fullmatch(words):
            parts = match.groups()
            return tuple(_label(*parts[i : i + 2]) for i in range(0, len(parts), 2))
    return ()


def read_flip_command(text: str) -> tuple[Label, ...]:
    """The coordinates in `flip b7` or `/pelman flip b7`, or none if `text` is something else."""
    command = _COMMAND.match(text)
    return read_move(text[command.end() :].strip()) if command else ()


def could_be_chat(text: str) -> bool:
    """Whether a move also reads as slang or a quantity, such as `w8` or `10s`."""
    return bool(_SLANG.fullmatch(text))


def _fold(char: str) -> str:
    """Any script's digit as ASCII; keycaps and invisible characters as nothing."""
    if char.isdecimal():
        return str(unicodedata.decimal(char))
    return "" if char == "\ufe0f" or unicodedata.category(char) in ("Me", "Cf") else char


def _label(first: str, second: str) -> Label:
    row, number = (second, first) if first.isdigit() else (first, second)
    return Label(row, int(number.translate(_DIGIT_SLIPS)))
