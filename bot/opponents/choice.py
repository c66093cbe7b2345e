"""Which card a computer turns next."""

from random import Random

from bot.game.labels import Label
from bot.game.seats import Level
from bot.game.view import View
from bot.opponents.forgetting import recollect
from bot.opponents.memory import Memory


def choose(level: Level, memory: Memory, view: View, rng: Random) -> Label:
    """The next card for `view.mover` to turn. `memory` has seen every view up to this one."""
    view = view.settled()
    if view.mover is None or not view.face_down:
        raise ValueError("There is no card to turn: nobody is to move, or the table is empty.")
    beliefs = recollect(level, view.mover, memory, view)
    matching = view.options.matching
    for first in view.face_up or reversed(beliefs):
        for second in reversed(beliefs):
            if second.label != first.label and matching.matches(first.card, second.card):
                return second.label if view.open_card else first.label
    known = {belief.label for belief in beliefs}
    return rng.choice([label for label in view.face_down if label not in known] or view.face_down)
