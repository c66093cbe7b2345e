"""When it is better for a perfect player to turn a known card than an unseen one."""

from collections.abc import Callable
from functools import lru_cache

from bot.opponents.one_partner import leads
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
from bot.opponents.shares import Shares, Table, expected, passing

# With up to this many unseen cards, the rest of the round is searched completely. That takes under
# 5 ms with nothing cached. Families of two colours give more positions, so their limit is lower.
HORIZON = 12
TWO_COLOUR_HORIZON = 9

Judge = Callable[[Position, Table], Shares]


def should_pass(position: Position, table: Table) -> bool:
    """Whether to turn two known cards that do not match."""
    return (
        _known_cards(position) >= 2
        and _can_search(position, table)
        and _passing_is_better(_with_unseen_first(position, table))
    )


def should_hold_back(position: Position, opened: Family, table: Table) -> bool:
    """Whether to turn a known card second, after a new card of the family `opened` with no match.

    If there are too many unseen cards to search, it compares only the chance of a lucky pair with
    the chance of showing a pair to the next player.
    """
    estimate = best_shares if _can_search(position, table) else _equal_shares
    with_known = passing(estimate(position, table))
    with_unseen = _with_unseen_second(position, opened, table, estimate)
    return _known_cards(position) >= 2 and _is_better(with_known, with_unseen)


@lru_cache(maxsize=4096)
def best_shares(position: Position, table: Table) -> Shares:
    """The shares if everyone remembers everything and plays for the most pairs."""
    if not position:
        return _equal_shares(position, table)
    if _is_one_partner_game(position, table):
        lead = leads(len(position), table.one_flip)[position.count(HALF_KNOWN_PAIR)]
        return (len(position) + lead) / 2, (len(position) - lead) / 2
    opening = _with_unseen_first(position, table)
    # Two players who both pass get equal shares, as in `one_partner`. With more players, one of
    # them will turn a new card.
    if table.players == 2 and _known_cards(position) >= 2 and _passing_is_better(opening):
        return _equal_shares(position, table)
    return opening


def _equal_shares(position: Position, table: Table) -> Shares:
    pairs = (unseen_cards(position) + _known_cards(position)) / 2
    return (pairs / table.players,) * table.players


def _with_unseen_first(position: Position, table: Table) -> Shares:
    """The shares if the turn begins with an unseen card."""
    can_hold_back = _known_cards(position) > 0
    cases = []
    for chance, draw, then in outcomes(position):
        later = best_shares(then, table)
        if draw.hit:
            cases.append((chance, table.taking(later)))
            continue
        with_known = passing(later)
        with_unseen = _with_unseen_second(then, draw.family, table, best_shares)
        holds_back = can_hold_back and _is_better(with_known, with_unseen)
        cases.append((chance, with_known if holds_back else with_unseen))
    return expected(cases)


def _with_unseen_second(
    position: Position, opened: Family, table: Table, estimate: Judge
) -> Shares:
    """The shares if the second card is an unseen one."""
    cases = []
    for chance, draw, then in outcomes(position):
        later = estimate(then, table)
        cases.append((chance, passing(table.taking(later) if draw.hit else later)))
    # The loop gave every hit to the next player, but the mover takes a match for the open card.
    chance, then = lucky(position, opened)
    kept = table.taking(estimate(then, table))
    return expected([*cases, (chance, kept), (-chance, passing(kept))])


def _is_better(with_known: Shares, with_unseen: Shares) -> bool:
    # If both are equally good, the unseen card is turned. Rounding errors must not change that.
    return with_known[0] > with_unseen[0] + 1e-9


def _passing_is_better(opening: Shares) -> bool:
    """Whether the mover gains if the next player has to turn the unseen card."""
    return _is_better(passing(opening), opening)


def _can_search(position: Position, table: Table) -> bool:
    two_colours = any(len(family) == 2 for family in position)
    horizon = TWO_COLOUR_HORIZON if two_colours else HORIZON
    return _is_one_partner_game(position, table) or unseen_cards(position) <= horizon


def _is_one_partner_game(position: Position, table: Table) -> bool:
    pairs = position.count(HALF_KNOWN_PAIR) + position.count(UNSEEN_PAIR)
    return table.players == 2 and pairs == len(position)


def _known_cards(position: Position) -> int:
    return sum(map(known_cards, position))
