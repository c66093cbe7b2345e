"""A board whose cards are its buttons."""

from typing import Any

from discord import ButtonStyle, ComponentType, ui

from bot.discord_ui.message import Control, control_id
from bot.game.cards import Card, Emoji, Joker, Picture
from bot.game.view import Event, View
from bot.text.faces import short_name
from bot.text.limits import BUTTONS_ACROSS

_TAKEN = "·"
_BUTTON, _GREY = ComponentType.button.value, ButtonStyle.secondary.value
_PAIR_STYLES = {Event.MATCHED: ButtonStyle.success, Event.MISSED: ButtonStyle.danger}


class _GreyButton(ui.Item[Any]):
    """A face-down or taken card. Every tap makes 22 of these, and `ui.Button` is slow to make."""

    def __init__(self, label: str, custom_id: str, row: int) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.row = row
        self._data = {
            "type": _BUTTON,
            "style": _GREY,
            "label": label,
            "custom_id": custom_id,
            "disabled": label == _TAKEN,
        }

    def to_component_dict(self) -> dict[str, Any]:
        return self._data


def card_buttons(view: View, last: Control, action: str, *arguments: object) -> list[Control]:
    """A button for each card, and then `last`. A card's label follows `arguments` in its id."""
    face_down, face_up = set(view.face_down), dict(view.face_up)
    prefix = control_id(action, *arguments)
    buttons: list[Control] = []
    for label in view.spread.index:
        name, line = str(label), ord(label.row) - ord("A")
        custom_id = f"{prefix}:{name}"
        if label in face_up:
            text, emoji = _face(face_up[label])
            style = _PAIR_STYLES.get(view.news.event, ButtonStyle.primary)
            buttons.append(
                ui.Button(label=text, emoji=emoji, style=style, custom_id=custom_id, row=line)
            )
        else:
            buttons.append(_GreyButton(name if label in face_down else _TAKEN, custom_id, line))
    # Beside a full rectangle of cards, `last` would look like one of them.
    across = max(label.column for label in view.spread.index)
    last.row = line if label.column < across == BUTTONS_ACROSS else line + 1
    return [*buttons, last]


def _face(card: Card) -> tuple[str | None, str | None]:
    """A face-up card's label and emoji."""
    name = short_name(card)
    return (None, name) if isinstance(card, Picture | Joker | Emoji) else (name, None)
