"""Which card a computer turns next."""

from random import Random

from bot.game.labels import Label
from bot.game.seats import Level
from bot.game.view import Turned, View
from bot.opponents.forgetting import recollect
from bot.opponents.memory import Memory
from bot.opponents.position import changed_family, position_of
from bot.opponents.shares import Table
from bot.opponents.tactics import should_hold_back, should_pass

# To pass is to turn two known cards that do not match. A computer does not pass after this many
# turns in a row without progress, by any players. With two it can answer one pass with another,
# but twelve computers cannot all pass in turn.
PATIENCE = 2


def choose(level: Level, memory: Memory, view: View, rng: Random) -> Label:
    """The next card for `view.mover` to turn. `memory` has seen every view up to this one."""
    view = view.settled()
    if view.mover is None or not view.face_down:
        raise ValueError("There is no card to turn: nobody is to move, or the table is empty.")
    beliefs = recollect(level, view.mover, memory, view)
    if label := _next_card_of_pair(beliefs, view):
        return label
    if level is Level.PERFECT and beliefs and _should_turn_known_card(memory, view):
        # The other players remember the most recent card best, so showing it helps them least.
        return beliefs[-1].label
    known = {belief.label for belief in beliefs}
    return rng.choice([label for label in view.face_down if label not in known] or view.face_down)


def _next_card_of_pair(beliefs: list[Turned], view: View) -> Label | None:
    """A remembered match for the open card, or else the older card of a remembered pair."""
    rule = view.options.matching
    newest = {rule.kind(belief.card): belief.label for belief in beliefs}
    if view.open_card:
        return newest.get(rule.wants(view.open_card.card))
    for label, card in beliefs:
        if newest.get(rule.wants(card), label) != label:
            return label
    return None


def _should_turn_known_card(memory: Memory, view: View) -> bool:
    """Whether a perfect player that has no pair to take should turn a card that it knows."""
    if len(view.contenders) < 2:
        return False
    if view.open_card and not memory.opened_new_card:
        return True  # the second card of a pass
    table = Table(len(view.contenders), view.options.one_flip)
    shown = [*memory.taken, *(seen.card for seen in memory.sightings)]
    position = position_of(view.options, shown)
    if not view.open_card:
        return memory.idle_turns < PATIENCE and should_pass(position, table)
    opened = changed_family(position_of(view.options, shown[:-1]), position)
    return should_hold_back(position, opened, table)
