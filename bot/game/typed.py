"""Tells a typed move from chat. A flip cannot be undone, so anything doubtful is chat."""

import re
import unicodedata

from bot.game.labels import Label

# A move with generous padding is far shorter, and the bound keeps a flood of chat cheap.
_LONGEST = 60

# Cyrillic and Greek letters that look like a Latin capital, as a phone left on another keyboard
# types them. Small letters are raised first, so `в` reads as the `B` on its key.
_LOOK_ALIKES = str.maketrans("АВСЕНІЈКМОРЅТХУΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABCEHIJKMOPSTXYABEZHIKMNOPTYX")

# A letter that is a slip for a digit counts only beside a real one: `b1o` is B10, `AI` is chat.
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
        # Mixed orders need a gap between the two, or `b77c` would be a guess.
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


def could_be_chat(text: str) -> bool:
    """Whether a move also reads as slang or a quantity, and so earns no hint if it is far off."""
    return bool(_SLANG.fullmatch(text))


def _fold(char: str) -> str:
    """Any script's digit as ASCII; keycaps and invisible characters as nothing."""
    if char.isdecimal():
        return str(unicodedata.decimal(char))
    return "" if char == "\ufe0f" or unicodedata.category(char) in ("Me", "Cf") else char


def _label(first: str, second: str) -> Label:
    row, number = (second, first) if first.isdigit() else (first, second)
    return Label(row, int(number.translate(_DIGIT_SLIPS)))
