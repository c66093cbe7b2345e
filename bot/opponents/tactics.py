"""When perfect memory does better to turn a card it knows than one that nobody has seen."""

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

# The most unseen cards from which a round is searched to its end, keeping a choice under 5 ms with
# nothing cached. Families of two colours branch more.
HORIZON = 12
TWO_COLOUR_HORIZON = 9

Judge = Callable[[Position, Table], Shares]


def should_pass(position: Position, table: Table) -> bool:
    """Whether to turn two known cards that do not match."""
    return _known(position) >= 2 and _solvable(position, table) and _bad(_opening(position, table))


def should_hold_back(position: Position, opened: Family, table: Table) -> bool:
    """Whether to follow a new card, of the family `opened` and with no known match, by an old one.

    Beyond the horizon this weighs only the chance of a lucky pair against that of giving one away.
    """
    judge = best_shares if _solvable(position, table) else _even_shares
    holding = passing(judge(position, table))
    return _known(position) >= 2 and _better(holding, _trying(position, opened, table, judge))


@lru_cache(maxsize=4096)
def best_shares(position: Position, table: Table) -> Shares:
    """The shares if everyone remembers everything and plays for the most pairs."""
    if not position:
        return _even_shares(position, table)
    if _one_partner_duel(position, table):
        lead = leads(len(position), table.one_flip)[position.count(HALF_KNOWN_PAIR)]
        return (len(position) + lead) / 2, (len(position) - lead) / 2
    opening = _opening(position, table)
    # Two who both pass are even, as in `one_partner`. In a crowd somebody will turn a new card.
    if table.players == 2 and _known(position) >= 2 and _bad(opening):
        return _even_shares(position, table)
    return opening


def _even_shares(position: Position, table: Table) -> Shares:
    pairs = (unseen_cards(position) + _known(position)) / 2
    return (pairs / table.players,) * table.players


def _opening(position: Position, table: Table) -> Shares:
    """The shares if the turn begins with an unseen card."""
    can_hold_back = _known(position) > 0
    cases = []
    for chance, draw, then in outcomes(position):
        later = best_shares(then, table)
        if draw.hit:
            cases.append((chance, table.taking(later)))
            continue
        holding, trying = passing(later), _trying(then, draw.family, table, best_shares)
        cases.append((chance, holding if can_hold_back and _better(holding, trying) else trying))
    return expected(cases)


def _trying(position: Position, opened: Family, table: Table, judge: Judge) -> Shares:
    """The shares if the second card is an unseen one."""
    cases = []
    for chance, draw, then in outcomes(position):
        later = judge(then, table)
        cases.append((chance, passing(table.taking(later) if draw.hit else later)))
    # That gave every hit to the next player, but one that matches the open card is the mover's.
    chance, then = lucky(position, opened)
    kept = table.taking(judge(then, table))
    return expected([*cases, (chance, kept), (-chance, passing(kept))])


def _better(cautious: Shares, bold: Shares) -> bool:
    # Between equals, rounding must not decide against the move that gets on with the game.
    return cautious[0] > bold[0] + 1e-9


def _bad(opening: Shares) -> bool:
    """Whether the mover would rather that the next player made this opening."""
    return _better(passing(opening), opening)


def _solvable(position: Position, table: Table) -> bool:
    two_colours = any(len(family) == 2 for family in position)
    horizon = TWO_COLOUR_HORIZON if two_colours else HORIZON
    return _one_partner_duel(position, table) or unseen_cards(position) <= horizon


def _one_partner_duel(position: Position, table: Table) -> bool:
    pairs = position.count(HALF_KNOWN_PAIR) + position.count(UNSEEN_PAIR)
    return table.players == 2 and pairs == len(position)


def _known(position: Position) -> int:
    return sum(map(known_cards, position))
