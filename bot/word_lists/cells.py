"""Makes the text of a cell fit for a card."""

import html
import re
import unicodedata

_SOUND = re.compile(r"\[(?:sound|anki):[^\[\]]*\]")
_TAG = re.compile(r"</?([a-z][a-z0-9]*)(?:[\s/][^<>]*)?>", re.IGNORECASE)
# An opening tag alone does not count: a list about HTML may have `<div>` as a side.
_SIGN_OF_HTML = re.compile(r"</\w+>|<br\s*/?>|<img\s|&#?\w+;", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,32};")
_LINE_TAGS = {"br", "div", "p", "li", "hr", "tr", "td"}
# Persian spelling and emoji need the two joiners, and some flags need the tag characters.
_NEEDED_INVISIBLES = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
# Letters and symbols that are drawn as a space. Discord refuses a button with a blank label.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
# Normalising a run of accents takes quadratic time. A longer cell is too long for a card anyway.
_LONGEST_NORMALISED = 1000


def clean(cell: str, *, is_html: bool | None) -> str:
    """One line of visible text, or nothing. `is_html` is `None` if the file does not say."""
    text = _SOUND.sub(" ", cell)
    if is_html or (is_html is None and _SIGN_OF_HTML.search(text)):
        text = _TAG.sub(lambda tag: " " * (tag[1].lower() in _LINE_TAGS), text)
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = " ".join(text.split())
    if not text.isprintable():
        text = " ".join("".join(filter(_is_kept, text)).split())
    if not any(map(_is_visible, text)):
        return ""
    return unicodedata.normalize("NFC", text) if len(text) <= _LONGEST_NORMALISED else text


def _is_kept(char: str) -> bool:
    hidden = unicodedata.category(char) in ("Cc", "Cf", "Cs")
    return not hidden or bool(_NEEDED_INVISIBLES.match(char))


def _is_visible(char: str) -> bool:
    return unicodedata.category(char) not in ("Cf", "Mn", "Zs") and char not in _BLANKS
