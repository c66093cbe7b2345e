"""A player's lost turns and missed words, one in each line."""

from collections.abc import Sequence

from bot.game.cards import Card, Side
from bot.races.rules.equal_luck import Mark
from bot.races.rules.review import Turn
from bot.store.paging import Paging
from bot.text.catalogue import Words
from bot.text.faces import short_name
from bot.text.figures import DOT, small
from bot.text.packs import LONGEST_SIDES, side_text

TURNS_ON_A_PAGE = 5  # each takes three lines on a phone
_ROOM = 1800


def review_text(words: Words, mistakes: Sequence[Turn], paging: Paging) -> str:
    lost = sum(turn.mark is Mark.LOST for turn in mistakes)
    heading = words("review.title", count=lost) if lost else words("review.title.words")
    page = words("leaderboard.page", page=paging.number, pages=paging.pages)
    for longest in LONGEST_SIDES:
        turns = "\n\n".join(_line(words, turn, longest) for turn in mistakes[paging.lines])
        if len(turns) <= _ROOM:
            break
    return "\n".join([f"### {heading}", turns, *([small(page)] if paging.pages > 1 else [])])


def _line(words: Words, turn: Turn, longest: int) -> str:
    first, second, partner = turn.first, turn.second, turn.partner
    turned = {"card": _face(first.card, longest), "label": first.label, "chosen": second.label}
    if partner and isinstance(partner.card, Side):
        word = _face(partner.card, longest)
        where = {"partner": word, "place": partner.label, "turn": partner.seen_in}
        what = words("review.missed_word", **turned, **where)
    elif partner:
        what = words("review.missed", **turned, place=partner.label, turn=partner.seen_in)
    elif first.seen_in:
        what = words("review.old_first", **turned, turn=first.seen_in)
    else:
        what = words("review.old_second", **turned, turn=second.seen_in)
    if turn.mark is not Mark.LOST:
        what += f" {words('review.not_lost')}"
    return f"**{words('race.turn', turn=turn.number)}**{DOT}{what}"


def _face(card: Card, longest: int) -> str:
    return f"**{side_text(card.text, longest)}**" if isinstance(card, Side) else short_name(card)
