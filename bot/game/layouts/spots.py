"""Where cards lie. Stored games hold these numbers, so the units never change."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from bot.game.labels import Label

CARD_WIDTH = 100
CARD_HEIGHT = 140


class Layout(StrEnum):
    GRID = "grid"
    COMPACT = "compact"
    SPAGHETTI = "spaghetti"
    CIRCLE = "circle"
    HEART = "heart"
    DIAMOND = "diamond"
    CUSTOM = "custom"


@dataclass(frozen=True, slots=True)
class Spot:
    """A card's label, its centre from the table's top left, and its clockwise tilt in degrees."""

    label: Label
    x: int
    y: int
    tilt: int = 0


@dataclass(frozen=True)
class Spread:
    """A table's size and its spots, in label order. A card is known by its index in `spots`."""

    width: int
    height: int
    spots: tuple[Spot, ...]

    @cached_property
    def index(self) -> dict[Label, int]:
        return {spot.label: index for index, spot in enumerate(self.spots)}
