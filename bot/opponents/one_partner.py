"""Two players, where each card has one partner: after Zwick and Paterson, "The memory game"."""

from functools import cache


@cache
def leads(pairs: int, one_flip: bool) -> tuple[float, ...]:
    """The mover's expected lead over the last `pairs`, by how many of them have one card known."""
    if not pairs:
        return (0.0,)
    taking = [1 - lead if one_flip else 1 + lead for lead in leads(pairs - 1, one_flip)]
    row = [0.0] * (pairs + 2)
    for known in reversed(range(pairs + 1)):
        unseen = 2 * pairs - known
        lead = known / unseen * taking[known - 1]
        if known < pairs:
            # The first card is a stranger. An unseen second is its partner, a gift to the other
            # player, or another stranger; a known second gives nothing more away.
            strangers = unseen - known - 2
            second = ((1 - known) * taking[known] - strangers * row[known + 2]) / (unseen - 1)
            if known:
                second = max(second, -row[known + 1])
            lead += (unseen - known) / unseen * second
        # Two known cards pass the same position on. If both do so, nobody scores again.
        row[known] = max(lead, 0.0) if known >= 2 else lead
    return tuple(row[:-1])
