"""How much of the table's memory one computer can call to mind."""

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
    """`attention` is the share of sightings taken in. Half of those fade in `half_life` turns."""

    attention: float
    half_life: float


# Set so that, alone in the classic game, they need about 2, 1.5 and 1.15 times perfect's turns.
MINDS = {
    Level.EASY: Mind(attention=0.55, half_life=1.5),
    Level.NORMAL: Mind(attention=0.8, half_life=4.5),
    Level.HARD: Mind(attention=0.95, half_life=13),
}

# A card's place blurs before its face goes: it is misplaced for this much of its life again.
BLUR = 0.5


def recollect(level: Level, seat: int, memory: Memory, view: View) -> list[Turned]:
    """Where this seat believes face-down cards to lie, oldest first. It may be wrong."""
    face_down = set(view.settled().face_down)
    sightings = [seen for seen in memory.sightings if seen.label in face_down]
    if level is Level.PERFECT:
        return [Turned(seen.label, seen.card) for seen in sightings]

    mind = MINDS[level]
    last_up = {seen.label: seen.turn for seen in memory.sightings}
    beliefs = []
    for seen in sightings:
        notice, hold, slip = _dice(seat, seen)
        if notice > 1 - (1 - mind.attention) ** seen.times:
            continue
        life = -log2(hold) * mind.half_life * seen.times
        age = memory.turn - seen.turn
        if age <= life:
            beliefs.append(Turned(seen.label, seen.card))
        elif age <= life * (1 + BLUR):
            place = _neighbour(view.spread, seen.label, slip)
            # Seeing that place turned since, or emptied, puts an end to the mistake.
            if place in face_down and last_up.get(place, -1) < seen.turn:
                beliefs.append(Turned(place, seen.card))
    return beliefs


def _dice(seat: int, seen: Sighting) -> list[float]:
    """Three numbers in (0, 1), the same for this seat and sighting in every call and process."""
    digest = blake2b(f"{seat} {seen.label} {seen.card} {seen.turn}".encode(), digest_size=6)
    return [(number + 0.5) / 2**16 for number in unpack("<3H", digest.digest())]


def _neighbour(spread: Spread, label: Label, slip: float) -> Label:
    """One of the spots nearest to `label`, counting distance in card widths and heights."""
    here = spread.spots[spread.index[label]]
    nearest = nsmallest(
        NEIGHBOURS + 1,
        spread.spots,
        key=lambda s: ((s.x - here.x) / CARD_WIDTH) ** 2 + ((s.y - here.y) / CARD_HEIGHT) ** 2,
    )
    return nearest[1 + int(slip * NEIGHBOURS)].label
