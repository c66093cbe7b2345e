"""Turns a side that names one of the server's emoji into the markup that shows it."""

import re
from collections.abc import Sequence

from bot.game.cards import Emoji
from bot.game.word_pairs import Pairs

EMOJI_MARKUP = re.compile(r"<a?(:\w{2,32}:)(\d{1,20})>", re.ASCII)
_NAME = re.compile(r":\w{2,32}:", re.ASCII)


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
    return list(dict.fromkeys(side for pair in pairs for side in pair if _NAME.fullmatch(side)))
