"""The order in which Pelman turns a party's cards. No answer changes it, so it is written first."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from bot.game.actions import Deal
from bot.game.matching import Matching
from bot.party.rules.view import Phase

_FIRST_ROUNDS, _LATER_ROUNDS = (8, 10), 12  # pairs
# Unmatched cards at a question. With fewer, a hint of three cards could not be made of shown ones.
_IN_PLAY = (3, 4)
_HINTED = 3


class Step(NamedTuple):
    """Cards are indexes into the round's deal."""

    phase: Phase
    round: int = 0  # from 0
    cards: Sequence[int] = ()  # the new card, and then its partner if that has been shown
    hint: Sequence[int] = ()  # in the order of the board, so that their order says nothing


class Script(NamedTuple):
    deals: Sequence[Deal]
    steps: Sequence[Step]


def round_sizes(rounds: int) -> list[int]:
    """The pairs of each round, if the pack has enough."""
    return [*_FIRST_ROUNDS, *[_LATER_ROUNDS] * rounds][:rounds]


def write_script(deals: Sequence[Deal], rng: Random) -> Script:
    rounds = (step for number, deal in enumerate(deals) for step in _round(number, deal, rng))
    return Script(deals, (Step(Phase.WAITING), *rounds))


def _round(number: int, deal: Deal, rng: Random) -> Iterator[Step]:
    unseen = _pairs(deal, rng)
    in_play: dict[int, int] = {}  # each card that was shown and is not matched, with its partner
    while len(unseen) + len(in_play) > 1:  # the last pair needs no memory
        # Never four cards in a row, which would be too long to only watch.
        wanted, just_shown = rng.choice(_IN_PLAY) if in_play else min(_IN_PLAY), None
        while unseen and len(in_play) < wanted:
            just_shown, partner = unseen.pop()
            in_play[just_shown] = partner
            yield Step(Phase.WATCH, number, (just_shown,))
        right = rng.choice([card for card in in_play if card != just_shown])
        pair = in_play.pop(right), right
        # The card just shown is known to be wrong, so it is the last choice for the hint.
        wrong = sorted(rng.sample([*in_play], len(in_play)), key=lambda card: card == just_shown)
        yield Step(Phase.QUESTION, number, pair, sorted([right, *wrong][:_HINTED]))
        yield Step(Phase.ANSWER, number, pair)
    yield Step(Phase.ROUND_OVER, number, in_play.popitem())


def _pairs(deal: Deal, rng: Random) -> list[Sequence[int]]:
    """In a random order, and each with a random side first."""
    pairs: dict[object, list[int]] = {}
    for index in rng.sample(range(len(deal.cards)), len(deal.cards)):
        pairs.setdefault(Matching.RANK.kind(deal.cards[index]), []).append(index)
    return [*pairs.values()]
