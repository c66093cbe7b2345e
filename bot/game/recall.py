"""Recall: of the turns in which a pair could be taken from cards already shown, how many took one.

A turn is a *chance* if two cards shown in earlier turns match, or if its first card matches one
shown earlier. It is *recalled* if it ends in a pair whose second card had been shown. A pair whose
second card was new is *lucky*, and says nothing about memory either way.
"""

from bot.game.seats import Tally
from bot.game.state import Game


def judge(game: Game, turned: tuple[int, ...], matched: bool) -> Tally:
    """What a turn adds to recall. It has fewer than two `turned` cards if time ran out."""
    if matched:
        return Tally(chances=1, recalled=1) if turned[1] in game.seen else Tally(lucky=1)
    return Tally(chances=int(_holds_pair(game, {*game.seen, *turned[:1]})))


def _holds_pair(game: Game, known: set[int]) -> bool:
    matching = game.options.matching
    kinds = set()
    for index in known:
        card = game.card_at(index)
        if matching.wants(card) in kinds:
            return True
        kinds.add(matching.kind(card))
    return False
