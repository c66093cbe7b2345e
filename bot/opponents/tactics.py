"""When perfect memory does better to turn a card it knows than one that nobody has seen."""

from collections.abc import Callable
from functools import lru_cache

from bot.opponents.one_partner import worths
from bot.opponents.position import (
    HALF_KNOWN_PAIR,
    UNSEEN_PAIR,
    Family,
    Position,
    known_cards,
    lucky,
    outcomes,
    unseen_cards,
)
from bot.opponents.stakes import Stakes

# The most unseen cards from which a game is searched to its end, keeping a choice under 5 ms with
# nothing cached. Families of two colours branch more.
HORIZON = 14
TWO_COLOUR_HORIZON = 10

# Worths that differ by less are equal, and then the move that gets on with the game is made.
_MARGIN = 1e-9

Worth = Callable[[Position, Stakes], float]


def should_pass(position: Position, stakes: Stakes) -> bool:
    """Whether to turn two known cards that do not match."""
    return _known(position) >= 2 and _solvable(position) and _opening(position, stakes) < -_MARGIN


def should_hold_back(position: Position, opened: Family, stakes: Stakes) -> bool:
    """Whether to follow a new card, of the family `opened` and with no known match, by an old one.

    Beyond the horizon this weighs only the chance of a lucky pair against that of giving one away.
    """
    judge: Worth = worth if _solvable(position) else lambda *_: 0.0
    holding = stakes.after_miss * judge(position, stakes)
    return _known(position) >= 2 and holding > _trying(position, opened, stakes, judge) + _MARGIN


@lru_cache(maxsize=4096)
def worth(position: Position, stakes: Stakes) -> float:
    """What the move is worth if everyone remembers everything and plays their best."""
    if _one_partner(position):
        return worths(len(position), stakes)[position.count(HALF_KNOWN_PAIR)]
    opening = _opening(position, stakes)
    return max(opening, 0.0) if _known(position) >= 2 else opening


def _opening(position: Position, stakes: Stakes) -> float:
    """The worth of a turn that begins with an unseen card."""
    can_hold_back = _known(position) > 0
    total = 0.0
    for chance, draw, then in outcomes(position):
        if draw.hit:
            total += chance * (1 + stakes.after_match * worth(then, stakes))
            continue
        best = _trying(then, draw.family, stakes, worth)
        if can_hold_back:
            best = max(best, stakes.after_miss * worth(then, stakes))
        total += chance * best
    return total


def _trying(position: Position, opened: Family, stakes: Stakes, judge: Worth) -> float:
    """The worth of an unseen second card."""
    after_miss, after_match = stakes
    # Every hit is first counted as the next player's pair, and then the lucky ones won back.
    theirs = 0.0
    for chance, draw, then in outcomes(position):
        later = judge(then, stakes)
        theirs += chance * (1 + after_match * later if draw.hit else later)
    chance, then = lucky(position, opened)
    return after_miss * theirs + (1 - after_miss) * chance * (1 + after_match * judge(then, stakes))


def _solvable(position: Position) -> bool:
    two_colours = any(len(family) == 2 for family in position)
    horizon = TWO_COLOUR_HORIZON if two_colours else HORIZON
    return _one_partner(position) or unseen_cards(position) <= horizon


def _one_partner(position: Position) -> bool:
    return position.count(HALF_KNOWN_PAIR) + position.count(UNSEEN_PAIR) == len(position)


def _known(position: Position) -> int:
    return sum(map(known_cards, position))
