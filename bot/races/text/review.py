"""A player's lost turns, one in each line."""

from collections.abc import Sequence

from bot.game.cards import Card, Side
from bot.races.rules.review import Turn
from bot.store.paging import Paging
from bot.text.catalogue import Words
from bot.text.faces import short_name
from bot.text.figures import DOT, small
from bot.text.packs import side_text

TURNS_ON_A_PAGE = 5  # each takes three lines on a phone
_LONGEST_SIDE = 60


def review_text(words: Words, lost: Sequence[Turn], paging: Paging) -> str:
    lines = [f"### {words('review.title', count=len(lost))}"]
    lines.append("\n\n".join(_line(words, turn) for turn in lost[paging.lines]))
    if paging.pages > 1:
        lines.append(small(words("leaderboard.page", page=paging.number, pages=paging.pages)))
    return "\n".join(lines)


def _line(words: Words, turn: Turn) -> str:
    first, second, partner = turn.first, turn.second, turn.partner
    turned = {"card": _face(first.card), "label": first.label, "chosen": second.label}
    if partner and isinstance(partner.card, Side):
        where = {"partner": _face(partner.card), "place": partner.label, "turn": partner.seen_in}
        what = words("review.missed_word", **turned, **where)
    elif partner:
        what = words("review.missed", **turned, place=partner.label, turn=partner.seen_in)
    elif first.seen_in:
        what = words("review.old_first", **turned, turn=first.seen_in)
    else:
        what = words("review.old_second", **turned, turn=second.seen_in)
    return f"**{words('race.turn', turn=turn.number)}**{DOT}{what}"


def _face(card: Card) -> str:
    return (
        f"**{side_text(card.text, _LONGEST_SIDE)}**" if isinstance(card, Side) else short_name(card)
    )
