"""Which of the cards that were shown one computer still remembers."""

from collections.abc import Collection
from dataclasses import dataclass
from hashlib import blake2b
from heapq import nsmallest
from math import log2
from struct import unpack

from bot.game.labels import Label
from bot.game.layouts import CARD_HEIGHT, CARD_WIDTH, Spread
from bot.game.seats import Level
from bot.game.view import Turned, View
from bot.opponents.memory import Memory, Sighting

NEIGHBOURS = 4  # in a grid, those beside, above and below


@dataclass(frozen=True, slots=True)
class Mind:
    """How well a level remembers.

    `attention` is the share of turned cards that it notices. It forgets half of those in
    `half_life` turns.
    """

    attention: float
    half_life: float


# Alone in the classic game, these need about 2, 1.5 and 1.15 times the turns of a perfect player.
MINDS = {
    Level.EASY: Mind(attention=0.55, half_life=1.5),
    Level.NORMAL: Mind(attention=0.8, half_life=4.5),
    Level.HARD: Mind(attention=0.95, half_life=13),
}

# Before a card is forgotten, it is remembered at a wrong spot. That lasts for this share of the
# time for which it was remembered correctly.
BLUR = 0.5


def recollect(level: Level, seat: int, memory: Memory, view: View) -> list[Turned]:
    """Where this seat believes that face-down cards lie, oldest first. It may be wrong."""
    return beliefs(level, seat, memory, set(view.settled().face_down), view.spread)


def beliefs(
    level: Level, seat: int, memory: Memory, face_down: Collection[Label], spread: Spread
) -> list[Turned]:
    """As `recollect`, for a board that is not a table's."""
    sightings = [seen for seen in memory.sightings if seen.label in face_down]
    if level is Level.PERFECT:
        return [Turned(seen.label, seen.card) for seen in sightings]

    mind = MINDS[level]
    last_up = {seen.label: seen.turn for seen in memory.sightings}
    believed = []
    for seen in sightings:
        attention, duration, direction = _random_numbers(seat, seen)
        if attention > 1 - (1 - mind.attention) ** seen.times:
            continue
        turns_kept = -log2(duration) * mind.half_life * seen.times
        age = memory.turn - seen.turn
        if age <= turns_kept:
            believed.append(Turned(seen.label, seen.card))
        elif age <= turns_kept * (1 + BLUR):
            wrong_label = _neighbour(spread, seen.label, direction)
            # The mistake ends when the card on that spot is turned or taken.
            if wrong_label in face_down and last_up.get(wrong_label, -1) < seen.turn:
                believed.append(Turned(wrong_label, seen.card))
    return believed


def _random_numbers(seat: int, seen: Sighting) -> list[float]:
    """Three numbers in (0, 1), the same for this seat and sighting in every call and process."""
    digest = blake2b(f"{seat} {seen.label} {seen.card} {seen.turn}".encode(), digest_size=6)
    return [(number + 0.5) / 2**16 for number in unpack("<3H", digest.digest())]


def _neighbour(spread: Spread, label: Label, direction: float) -> Label:
    """One of the spots nearest to `label`, in card widths and heights. `direction` is in (0, 1)."""
    here = spread.spots[spread.index[label]]
    nearest = nsmallest(
        NEIGHBOURS + 1,
        spread.spots,
        key=lambda s: ((s.x - here.x) / CARD_WIDTH) ** 2 + ((s.y - here.y) / CARD_HEIGHT) ** 2,
    )
    return nearest[1 + int(direction * NEIGHBOURS)].label
