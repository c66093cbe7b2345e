"""A board whose cards are its buttons. It needs a V2 message."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Protocol

from discord import ButtonStyle, ui

from bot.discord_ui.message import Control, Row, control_id
from bot.game.cards import Card, Joker, OwnPicture, Picture, Side, emoji_on
from bot.game.labels import Label
from bot.game.layouts import Spread
from bot.game.view import Event
from bot.game.word_labels import label_of, padded
from bot.text.cards import short_name

_TAKEN = "·"
# These are hard to see on blue. So might a server's emoji be, whose colours are not known.
_BLUE_PICTURES = {"fish", "butterfly", "grapes", "umbrella", "rocket", "sailboat", "elephant"}


class CardsInView(Protocol):
    """A table's view, or a party's."""

    @property
    def spread(self) -> Spread: ...

    @property
    def face_down(self) -> Iterable[Label]: ...

    @property
    def cards_up(self) -> Mapping[Label, tuple[Card, Event]]: ...


def card_buttons(view: CardsInView, last: Control, action: str, *arguments: object) -> list[Row]:
    """A row of buttons for each row of cards, and `last` in a row of its own.

    A card's coordinate follows `arguments` in its id.
    """
    face_down, cards_up = set(view.face_down), view.cards_up
    prefix = control_id(action, *arguments)
    across = max(label.column for label in view.spread.index)
    rows: list[Row] = []
    for _, labels in groupby(view.spread.index, lambda label: label.row):
        row: list[Control] = []
        for label in labels:
            name = str(label)
            custom_id = f"{prefix}:{name}"
            if label in cards_up:
                row.append(_face_up(*cards_up[label], across, custom_id))
            else:
                taken = label not in face_down
                text = padded(_TAKEN if taken else name, across)
                row.append(ui.Button(label=text, custom_id=custom_id, disabled=taken))
        rows.append(tuple(row))
    return [*rows, (last,)]


def _face_up(card: Card, event: Event, across: int, custom_id: str) -> Control:
    """A pair is green and the open card blue. A miss is never red, which would hide red faces.

    A missed picture is grey. A missed word is blue, or it would look like a face-down card.
    """
    text, emoji = "", emoji_on(card)
    hidden_by_blue = emoji or (isinstance(card, Picture) and card.name in _BLUE_PICTURES)
    picture = short_name(card) if emoji or isinstance(card, Picture | Joker) else None
    if event is Event.MATCHED:
        style = ButtonStyle.success
    elif picture is None or (event is Event.OPENED and not hidden_by_blue):
        style = ButtonStyle.primary
    else:
        style = ButtonStyle.secondary
    if isinstance(card, OwnPicture):
        text = label_of(Side(0, card.name), across)
    elif picture is None:
        text = label_of(card, across) if isinstance(card, Side) else short_name(card)
    label = padded(text, across) or None
    return ui.Button(label=label, emoji=picture, style=style, custom_id=custom_id)
