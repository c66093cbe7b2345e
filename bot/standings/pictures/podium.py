"""The picture of the first three places of a tournament or a season."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.render.fonts import font
from bot.render.themes import Ink
from bot.standings.pictures.lettering import fitted, fitted_names
from bot.standings.pictures.stage import BRONZE, GOLD, INKS, SILVER, Stage, png

_WIDTH, _HEIGHT = 1800, 1200
_STEP_WIDTH, _STEP_GAP = 540, 16
_NAME_WIDTH, _NAME_SIZES = _STEP_WIDTH - 20, (92, 80, 70, 62)


class Step(NamedTuple):
    """One place on the podium, and everyone who shares it."""

    place: int
    names: Sequence[str]
    score: str


class _Medal(NamedTuple):
    height: int
    colour: str
    edge: str


_MEDALS = {
    1: _Medal(520, GOLD, "#ffe79a"),
    2: _Medal(420, SILVER, "#f0f3f6"),
    3: _Medal(340, BRONZE, "#f3c9a4"),
}


def draw_podium(steps: Sequence[Step], occasion: str, seed: int) -> bytes:
    """`steps` are best first. `occasion` is a date or a season."""
    stage = Stage((_WIDTH, _HEIGHT), seed)
    stage.rays(_WIDTH / 2, 420)
    stage.confetti(70, lowest=700)
    stage.sign(occasion)
    tags = _tags(steps)
    for nth, step in enumerate([*steps[1:2], *steps[:1], *steps[2:]]):
        centre = round(_WIDTH / 2 + (nth - (len(steps) - 1) / 2) * (_STEP_WIDTH + _STEP_GAP))
        _draw_step(stage, step, centre)
        above = _HEIGHT - _MEDALS[step.place].height - 26
        names = [tags.get(name, name) for name in step.names]
        top = stage.names(names, centre, above, _NAME_WIDTH, _NAME_SIZES)
        stage.cards(centre, top, crowned=step.place == 1 and len(step.names) == 1)
    return png(stage.picture())


def _tags(steps: Sequence[Step]) -> dict[str, str]:
    """Names are cut together, so that two on different steps are not cut to the same."""
    names = [name for step in steps for name in step.names[: len(_NAME_SIZES)]]
    cut = fitted_names(names, _NAME_WIDTH, _NAME_SIZES[-1], _NAME_SIZES[-1])
    return {name: tag for name, (tag, _) in zip(names, cut, strict=True)}


def _draw_step(stage: Stage, step: Step, centre: int) -> None:
    medal, dark = _MEDALS[step.place], INKS[Ink.SHADOW]
    left, right, top = centre - _STEP_WIDTH // 2, centre + _STEP_WIDTH // 2, _HEIGHT - medal.height
    stage.pen.rounded_rectangle((left, top, right, _HEIGHT + 40), 30, medal.edge)
    stage.pen.rectangle((left, top + 34, right, _HEIGHT), medal.colour)
    middle = top + (medal.height - 80) // 2
    stage.pen.text((centre, middle), str(step.place), dark, font(medal.height // 2), "mm")
    score, face = fitted(step.score, _STEP_WIDTH - 40, 70, 54)
    stage.pen.text((centre, _HEIGHT - 40), score, dark, face, "ms")
