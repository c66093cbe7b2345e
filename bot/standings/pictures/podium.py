"""The picture of a tournament's first three places. Its only words are the players' names."""

import unicodedata
from collections.abc import Sequence
from io import BytesIO
from math import cos, radians, sin
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.game.pictures import PICTURES
from bot.render.fonts import can_draw, font
from bot.render.pictograms import pictogram
from bot.render.themes import COLOURS, Ink, Theme

# Pillow does not smooth shapes, so the picture is drawn at twice its size and then reduced.
_WIDTH, _HEIGHT = 1800, 1200
_STEP_WIDTH, _STEP_GAP = 540, 16
_CARD = (190, 256)
_MOST_NAMES = 3  # lines on one step
_NAME_SIZES = (92, 80, 70, 62)

_INKS = COLOURS[Theme.CLASSIC]
_RAY = "#1f8554"
_CONFETTI = ("#ffd66b", "#ffffff", "#f2566a", "#55acee", "#f4900c")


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
    1: _Medal(520, "#ffcf40", "#ffe79a"),
    2: _Medal(420, "#cfd6de", "#f0f3f6"),
    3: _Medal(340, "#e0a06c", "#f3c9a4"),
}


def drawable_name(display_name: str, username: str) -> str:
    """The display name without its emoji, or the username if the font lacks one of its letters."""
    name = unicodedata.normalize("NFKC", display_name)
    kept = " ".join("".join(filter(can_draw, name)).split())
    whole = all(can_draw(character) for character in name if character.isalnum())
    return kept if whole and any(map(str.isalnum, kept)) else username


def draw_podium(steps: Sequence[Step], date: str, seed: int) -> bytes:
    """`steps` are best first. `seed` chooses the confetti and the cards."""
    rng = Random(seed)
    image = Image.new("RGB", (_WIDTH, _HEIGHT), _INKS[Ink.FELT])
    pen = ImageDraw.Draw(image)
    _draw_background(pen, rng)
    pen.text((50, 44), "Pelman", _INKS[Ink.LETTER], font(70), "lt")
    pen.text((_WIDTH - 50, 52), date, _INKS[Ink.BORDER], font(56), "rt")

    left_to_right = [*steps[1:2], *steps[:1], *steps[2:]]
    pictures = rng.sample([name for name in PICTURES if name != "crown"], len(steps))
    for nth, (step, picture) in enumerate(zip(left_to_right, pictures, strict=True)):
        centre = round(_WIDTH / 2 + (nth - (len(steps) - 1) / 2) * (_STEP_WIDTH + _STEP_GAP))
        _draw_step(pen, step, centre)
        bottom = _draw_names(pen, step.names, centre, _HEIGHT - _MEDALS[step.place].height - 26)
        for tilt in (-1, 1):
            card = _card(picture).rotate(-10 * tilt, Image.Resampling.BICUBIC, expand=True)
            image.paste(card, (centre + 78 * tilt - card.width // 2, bottom - card.height), card)
        if step.place == 1 and len(step.names) == 1:
            crown = pictogram("crown", 220)
            image.paste(crown, (centre - crown.width // 2, bottom - _CARD[1] - 230), crown)

    out = BytesIO()
    image.reduce(2).save(out, "PNG")
    return out.getvalue()


def _draw_background(pen: ImageDraw.ImageDraw, rng: Random) -> None:
    def far(degrees: int) -> tuple[float, float]:
        return _WIDTH * (0.5 + sin(radians(degrees))), 420 - _WIDTH * cos(radians(degrees))

    for degrees in range(-5, 355, 20):
        pen.polygon([(_WIDTH / 2, 420), far(degrees), far(degrees + 10)], _RAY)
    for _ in range(70):
        piece = (rng.randrange(_WIDTH), rng.triangular(150, 700, 150), rng.randint(9, 16))
        pen.regular_polygon(piece, rng.choice((3, 4)), rng.randrange(90), rng.choice(_CONFETTI))


def _draw_step(pen: ImageDraw.ImageDraw, step: Step, centre: int) -> None:
    medal, dark = _MEDALS[step.place], _INKS[Ink.SHADOW]
    left, right, top = centre - _STEP_WIDTH // 2, centre + _STEP_WIDTH // 2, _HEIGHT - medal.height
    pen.rounded_rectangle((left, top, right, _HEIGHT + 40), 30, medal.edge)
    pen.rectangle((left, top + 34, right, _HEIGHT), medal.colour)
    middle = top + (medal.height - 80) // 2
    pen.text((centre, middle), str(step.place), dark, font(medal.height // 2), "mm")
    pen.text((centre, _HEIGHT - 64), step.score, dark, font(70), "mm")


def _draw_names(pen: ImageDraw.ImageDraw, names: Sequence[str], centre: int, bottom: int) -> int:
    """Draws them above `bottom`, and returns where they begin."""
    lines = list(names)
    if len(lines) > _MOST_NAMES:
        lines[_MOST_NAMES - 1 :] = [f"+{len(lines) - _MOST_NAMES + 1}"]
    for line in reversed(lines):
        text, size = _fitted(line, _NAME_SIZES[len(lines) - 1 :])
        pen.text(
            (centre, bottom),
            text,
            _INKS[Ink.PAPER],
            font(size),
            "md",
            stroke_width=9,
            stroke_fill=_INKS[Ink.SHADOW],
        )
        bottom -= round(1.25 * size)
    return bottom - 8


def _fitted(name: str, sizes: Sequence[int]) -> tuple[str, int]:
    """The name at the largest size that fits a step, or else as much of it as fits."""
    shortened = ((name[:end].rstrip() + "…", sizes[-1]) for end in range(len(name) - 1, 0, -1))
    choices = [*((name, size) for size in sizes), *shortened]
    return next((t, size) for t, size in choices if font(size).getlength(t) <= _STEP_WIDTH - 20)


def _card(picture: str) -> Image.Image:
    width, height = _CARD
    card = Image.new("RGBA", _CARD)
    ImageDraw.Draw(card).rounded_rectangle(
        (0, 0, width - 1, height - 1), 22, _INKS[Ink.PAPER], _INKS[Ink.SHADOW], 5
    )
    art = pictogram(picture, 140)
    card.alpha_composite(art, ((width - art.width) // 2, (height - art.height) // 2))
    return card
