"""The game in which each card has one partner, after Zwick and Paterson, "The memory game"."""

from functools import cache

from bot.opponents.stakes import Stakes


@cache
def worths(pairs: int, stakes: Stakes) -> tuple[float, ...]:
    """What the move is worth with this many pairs left, by how many have one card known."""
    if not pairs:
        return (0.0,)
    after_miss, after_match = stakes
    taking = [1 + after_match * worth for worth in worths(pairs - 1, stakes)]
    row = [0.0] * (pairs + 2)
    for known in reversed(range(pairs + 1)):
        unseen = 2 * pairs - known
        worth = known / unseen * taking[known - 1]
        if known < pairs:
            # The first card is a stranger. An unseen second is its partner, a gift to the next
            # player, or another stranger; a known second gives nothing more away.
            second = (
                taking[known]
                + known * after_miss * taking[known]
                + (unseen - known - 2) * after_miss * row[known + 2]
            ) / (unseen - 1)
            if known:
                second = max(second, after_miss * row[known + 1])
            worth += (unseen - known) / unseen * second
        # Two known cards pass the same position on. If all do so, nobody scores again.
        row[known] = max(worth, 0.0) if known >= 2 else worth
    return tuple(row[:-1])
