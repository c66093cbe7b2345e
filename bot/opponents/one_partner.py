"""The best play for two players when each card has one partner.

It follows Zwick and Paterson, "The memory game".
"""

from functools import cache


@cache
def leads(pairs: int, one_flip: bool) -> tuple[float, ...]:
    """How many more of the last `pairs` the mover can expect to take than the other player.

    The index is the number of those pairs of which one card is known.
    """
    if not pairs:
        return (0.0,)
    taking = [1 - lead if one_flip else 1 + lead for lead in leads(pairs - 1, one_flip)]
    row = [0.0] * (pairs + 2)
    for known in reversed(range(pairs + 1)):
        unseen = 2 * pairs - known
        lead = known / unseen * taking[known - 1]
        if known < pairs:
            # The first card matches no known card. An unseen second card is its partner, or makes
            # a pair for the other player, or matches nothing. A known one shows nothing new.
            unmatched = unseen - known - 2
            second = ((1 - known) * taking[known] - unmatched * row[known + 2]) / (unseen - 1)
            if known:
                second = max(second, -row[known + 1])
            lead += (unseen - known) / unseen * second
        # Turning two known cards changes nothing. If both players do so, nobody scores again.
        row[known] = max(lead, 0.0) if known >= 2 else lead
    return tuple(row[:-1])
