"""Makes the text of a cell fit for a card: one line of text, or one of the server's emoji."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

import regex

from bot.game.cards import Emoji
from bot.game.word_pairs import Pairs

EMOJI_MARKUP = re.compile(r"<a?(:\w{2,32}:)(\d{1,20})>", re.ASCII)
_EMOJI_NAME = re.compile(r":\w{2,32}:", re.ASCII)
_SOUND = re.compile(r"\[(?:sound|anki):[^\[\]]*\]")
# Anki's `{{c1::answer}}` or `{{c1::answer::hint}}`, with no other inside it.
_CLOZE = re.compile(r"\{\{c\d+::((?:(?!\{\{|\}\}|::).)*)(?:::[^{}]*)?\}\}", re.DOTALL)
_DEEPEST_CLOZE = 3
# An opening tag alone does not count: a list about HTML may have `<div>` as a side.
_SIGN_OF_HTML = re.compile(r"</\w+>|<br\s*/?>|<img\s|&#?\w+;", re.IGNORECASE)
_NOT_SHOWN = ["rp", "rt", "script", "style"]
_ON_THEIR_OWN_LINE = "br,dd,div,dt,h1,h2,h3,h4,h5,h6,hr,li,ol,p,table,td,th,ul"
# Parsing takes quadratic time. A cell with more tags or characters is too long for a card anyway.
_MOST_TAGS, _LONGEST_HTML = 1000, 32_767
# Anki's `お 茶[ちゃ]`. A reading ends as its word does, so `静か[な]` has none.
_KANA = "[ぁ-ヿ]"
_READING = regex.compile(
    rf"(?:(?<=[^ -\\^-~])\s)?([^\s\[\]]{{0,20}}[\p{{Han}}\d]({_KANA}{{0,9}}))\[{_KANA}+\2\]"
)
_AFTER_AN_EMPTY_PART = re.compile(r"^\s*[,;]\s+(?=\S)")  # `, いぬ`
_CHANGED_BY_CLEANING = re.compile(rf"^(?=[,;] )|(?=\[{_KANA})")
# Persian spelling and emoji need the two joiners, and some flags need the tag characters.
_NEEDED_INVISIBLES = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
# Letters and symbols that are drawn as a space. Discord refuses a button with a blank label.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
# Normalising a run of accents takes quadratic time. A longer cell is too long for a card anyway.
_LONGEST_NORMALISED = 1000


def clean(cell: str, *, is_html: bool | None) -> str:
    """One line of visible text, or nothing. `is_html` is `None` if the file does not say."""
    text = _SOUND.sub(" ", cell)
    for _ in range(_DEEPEST_CLOZE if "{{" in text else 0):
        text = _CLOZE.sub(r"\1", text)
    has_html = (
        re.search("[<&]", text) if is_html else is_html is None and _SIGN_OF_HTML.search(text)
    )
    if has_html and text.count("<") <= _MOST_TAGS and len(text) <= _LONGEST_HTML:
        text = _text_of_html(text)
    text = _AFTER_AN_EMPTY_PART.sub("", _READING.sub(r"\1", text) if "[" in text else text)
    text = _joined([line for line in map(_visible, text.split("\n")) if line])
    return unicodedata.normalize("NFC", text) if len(text) <= _LONGEST_NORMALISED else text


def protected(side: str) -> str:
    """`side` with the invisible characters that make `clean` leave it as it is."""
    return _CHANGED_BY_CLEANING.sub("\u200b", side)


def with_emoji(pairs: Pairs, usable: Sequence[Emoji]) -> Pairs:
    """A card shows one emoji or text, so any other emoji is left as its `:name:`."""
    by_id = {str(each.id): str(each) for each in usable}
    by_name = {f":{each.name}:": str(each) for each in usable}

    def resolved(side: str) -> str:
        markup = EMOJI_MARKUP.fullmatch(side)
        if markup and markup[2] in by_id:
            return by_id[markup[2]]
        named = EMOJI_MARKUP.sub(r"\1", side)
        return by_name.get(named, named)

    return tuple((resolved(front), resolved(back)) for front, back in pairs)


def unknown_emoji(pairs: Pairs) -> list[str]:
    """The sides that are still a `:name:` after `with_emoji`."""
    return list(
        dict.fromkeys(side for pair in pairs for side in pair if _EMOJI_NAME.fullmatch(side))
    )


def _text_of_html(html: str) -> str:
    """What a browser would show, with a line for each of its lines and without furigana."""
    from selectolax.lexbor import LexborHTMLParser  # here, because only a child process needs it

    html = EMOJI_MARKUP.sub(lambda emoji: f"&lt;{emoji[0][1:]}", html.replace("\n", " "))
    page = LexborHTMLParser(f"<body>{html}")
    page.strip_tags(_NOT_SHOWN)
    for node in page.css(_ON_THEIR_OWN_LINE):
        node.insert_before("\n")
        node.insert_after("\n")
    return page.body.text() if page.body else ""


def _joined(lines: list[str]) -> str:
    """Each line is a meaning of its own, unless its punctuation says that it goes on."""
    parts = lines[:1]
    for previous, line in pairwise(lines):
        parts += [" " if previous[-1] in ",;:/、" or line[0] == "(" else " / ", line]
    return "".join(parts)


def _visible(line: str) -> str:
    line = " ".join(line.split())
    if not line.isprintable():
        line = " ".join("".join(filter(_is_kept, line)).split())
    return line if any(map(_is_visible, line)) else ""


def _is_kept(char: str) -> bool:
    hidden = unicodedata.category(char) in ("Cc", "Cf", "Cs")
    return not hidden or bool(_NEEDED_INVISIBLES.match(char))


def _is_visible(char: str) -> bool:
    return unicodedata.category(char) not in ("Cf", "Mn", "Zs") and char not in _BLANKS
