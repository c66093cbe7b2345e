"""A board whose cards are its buttons."""

from discord import ButtonStyle, ui

from bot.discord_ui.message import Control, control_id
from bot.game.cards import Card, Emoji, Joker, Picture
from bot.game.view import Event, View
from bot.text.faces import short_name
from bot.text.limits import BUTTONS_ACROSS

_TAKEN = "·"
_PAIR_STYLES = {Event.MATCHED: ButtonStyle.success, Event.MISSED: ButtonStyle.danger}


def card_buttons(view: View, last: Control, action: str, *arguments: object) -> list[Control]:
    """A button for each card, and then `last`. A card's label follows `arguments` in its id."""
    face_down, face_up = set(view.face_down), dict(view.face_up)
    up_style = _PAIR_STYLES.get(view.news.event, ButtonStyle.primary)
    prefix = control_id(action, *arguments)
    buttons: list[Control] = []
    for label in view.spread.index:
        name, line = str(label), ord(label.row) - ord("A")
        custom_id = f"{prefix}:{name}"
        if label in face_down:
            buttons.append(ui.Button(label=name, custom_id=custom_id, row=line))
        elif label in face_up:
            text, emoji = _face(face_up[label])
            buttons.append(
                ui.Button(label=text, emoji=emoji, style=up_style, custom_id=custom_id, row=line)
            )
        else:
            buttons.append(ui.Button(label=_TAKEN, disabled=True, custom_id=custom_id, row=line))
    # Beside a full rectangle of cards, `last` would look like one of them.
    across = max(label.column for label in view.spread.index)
    last.row = line if label.column < across == BUTTONS_ACROSS else line + 1
    return [*buttons, last]


def _face(card: Card) -> tuple[str | None, str | None]:
    """A face-up card's label and emoji."""
    name = short_name(card)
    return (None, name) if isinstance(card, Picture | Joker | Emoji) else (name, None)
