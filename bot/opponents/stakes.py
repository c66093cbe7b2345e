"""What a pair and a turn are worth under a table's rules.

A worth is the pairs that the mover can still expect, less the mean of the other players'.
"""

from typing import NamedTuple, Self


class Stakes(NamedTuple):
    """A worth to whoever moves next, times one of these, is a worth to the player who just did."""

    after_miss: float
    after_match: float

    @classmethod
    def of(cls, players: int, one_flip: bool) -> Self:
        # Exact for two. Among more, the next player's gain is taken to cost the rest alike.
        rival = -1 / (players - 1)
        return cls(after_miss=rival, after_match=rival if one_flip else 1)
