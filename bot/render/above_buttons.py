"""The picture above a button board: the cards that are up, large and with their coordinates."""

from collections.abc import Mapping

from bot.game.cards import Card
from bot.game.labels import Label
from bot.game.layouts import CARD_HEIGHT, Spot
from bot.game.layouts.screen import ABOVE_BUTTONS
from bot.game.view import Event
from bot.render import shapes
from bot.render.backs import stamp_gap
from bot.render.faces import stamp_faces
from bot.render.felt import felt
from bot.render.own_pictures import Jpegs, with_pictures
from bot.render.sprites import SPRITES, Sketch, Sprite
from bot.render.table_picture import RINGS
from bot.render.themes import Ink, Theme

_SCALES = {2: 2.5, 3: 2.0, 4: 1.5}  # by the number of places
_APART = 124  # table units from one card's middle to the next


def draw_cards_up(up: Mapping[Label, tuple[Card, Event]], theme: Theme, jpegs: Jpegs) -> bytes:
    """A JPEG of the last four of the cards, from left to right. Its size never changes."""
    shown = list(up.items())[-max(_SCALES) :]
    places = max(len(shown), min(_SCALES))
    scale = _SCALES[places]
    first = (ABOVE_BUTTONS[0] / scale - _APART * (places - 1)) / 2
    y = round(ABOVE_BUTTONS[1] / scale / 2) + 2
    canvas, cards = felt(ABOVE_BUTTONS, 1.5), []
    for place in range(places):
        x = round(first + place * _APART)
        if place >= len(shown):
            stamp_gap(canvas, Spot(Label("A", 1), x, y), scale)
            continue
        label, (card, event) = shown[place]
        cards.append((spot := Spot(label, x, y), card))
        stamp_faces(canvas, {spot: card}, RINGS[event], scale)
        _tag(label, scale).stamp(canvas, round(x * scale), round((y - CARD_HEIGHT / 2 - 3) * scale))
    return with_pictures(canvas, theme, cards, jpegs, scale)


@SPRITES
def _tag(label: Label, scale: float) -> Sprite:
    ends = [shapes.disc(13, (across, 0)) for across in (-10, 10)]
    sketch = Sketch(24, scale)
    sketch.fill([*ends, [(-10, -13), (10, -13), (10, 13), (-10, 13)]], Ink.SHADOW, on=Ink.FELT)
    sketch.write(str(label), (32, 15), Ink.PAPER, on=Ink.SHADOW)
    return sketch.sprite()
