"""A message as a value, and the controls that go on one.

Controls are routed by their ids alone, `pelman:<action>:<argument>:...`, so they keep working
across restarts and discord.py holds nothing in memory for them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.game.layouts.screen import BUTTONS_ACROSS

Control = ui.Item[Any]
Row = tuple[Control, ...]  # controls that have a row to themselves


@dataclass(frozen=True, slots=True)
class Upload:
    data: bytes
    filename: str
    description: str | None = None  # alt text


@dataclass(frozen=True, slots=True)
class Post:
    text: str
    controls: Sequence[Control | Row] = ()
    upload: Upload | None = None
    pings: Sequence[int] = ()  # the users whose mentions notify them
    v2: bool = False  # Discord's Components V2, which has room for more than five rows
    kept: Sequence[discord.Attachment] = ()  # files that an edit leaves on the message

    def as_new(self) -> dict[str, Any]:
        """Arguments for sending. Call it for each attempt: a file can be read only once."""
        arguments = self.as_edit()
        arguments["files"] = arguments.pop("attachments")
        return arguments

    def as_edit(self) -> dict[str, Any]:
        """Arguments for replacing all of a message with this."""
        mentions = discord.AllowedMentions.none()
        if self.pings:
            mentions.users = [discord.Object(user_id) for user_id in self.pings]
        uploads = [self.upload] if self.upload else []
        files = [
            discord.File(_Data(u.data), u.filename, description=u.description) for u in uploads
        ]
        return {
            "content": None if self.v2 else self.text,
            "view": _Components(list(self._body()) if self.v2 else (), self.rows),
            "attachments": [*self.kept, *files],
            "allowed_mentions": mentions,
        }

    @property
    def rows(self) -> list[list[Control]]:
        """The controls by their `row`. Those that have none fill rows of up to four in order."""
        rows: dict[int, list[Control]] = {}
        for control in self.controls:
            if isinstance(control, tuple):
                rows[max(rows, default=-1) + 1] = list(control)
                continue
            number = control.row
            if number is None:
                last = rows[max(rows)] if rows else []
                shares = all(isinstance(each, ui.Button) for each in (*last, control))
                number = max(rows, default=0) + (
                    bool(last) and not (shares and len(last) < BUTTONS_ACROSS)
                )
            rows.setdefault(number, []).append(control)
        return [rows[number] for number in sorted(rows)]

    def _body(self) -> Iterator[Control]:
        """A V2 message's text and file. A container's padding would take room from the buttons."""
        yield ui.TextDisplay(self.text)
        if upload := self.upload:
            url = f"attachment://{upload.filename}"
            if upload.filename.endswith((".png", ".gif")):
                yield ui.MediaGallery(discord.MediaGalleryItem(url, description=upload.description))
            else:
                yield ui.File(url)


class _Data(BytesIO):
    """`discord.File` stores a file's `close` on that file. A bound method would make a cycle."""

    @staticmethod
    def close() -> None:
        pass


class _Components(ui.LayoutView):
    """A view that is only sent. Only a V2 message has a `body`.

    Its controls are not added to it, because each would then refer back to it. Such cycles wait for
    the garbage collector, whose pauses are the longest delays of a tap.
    """

    def __init__(self, body: Sequence[Control], rows: Sequence[Sequence[Control]]) -> None:
        super().__init__(timeout=None)
        self.stop()  # a stopped view is sent but not stored
        self._body, self._rows = body, rows

    def has_components_v2(self) -> bool:
        return bool(self._body)

    def to_components(self) -> list[dict[str, Any]]:
        def dicts(items: Sequence[Control]) -> list[dict[str, Any]]:
            return [item.to_component_dict() for item in items]

        kind = discord.ComponentType.action_row.value
        return dicts(self._body) + [{"type": kind, "components": dicts(row)} for row in self._rows]


def control_id(action: str, *arguments: object) -> str:
    return ":".join(map(str, ("pelman", action, *arguments)))


def parse_control_id(custom_id: str) -> tuple[str, list[str]]:
    _, action, *arguments = (custom_id if ":" in custom_id else ":").split(":")
    return action, arguments


def controls_on(message: discord.Message) -> Iterator[tuple[str, list[str]]]:
    """The action and arguments of each of a message's controls, from the last to the first."""
    for row in reversed(message.components):
        if isinstance(row, discord.ActionRow):
            yield from (parse_control_id(each.custom_id or "") for each in reversed(row.children))


def text_on(message: discord.Message) -> str:
    """A message's text, which a V2 message keeps in a component."""
    displays = (each for each in message.components if isinstance(each, discord.TextDisplay))
    return message.content or "\n".join(each.content for each in displays)


def button(
    label: str,
    action: str,
    *arguments: object,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    disabled: bool = False,
    row: int | None = None,
) -> Control:
    custom_id = control_id(action, *arguments)
    return ui.Button(label=label, custom_id=custom_id, style=style, disabled=disabled, row=row)


def menu(
    placeholder: str,
    choices: Sequence[discord.SelectOption],
    action: str,
    *arguments: object,
    row: int | None = None,
) -> Control:
    custom_id = control_id(action, *arguments)
    return ui.Select(placeholder=placeholder, options=list(choices), custom_id=custom_id, row=row)


def form(title: str, fields: Sequence[Control], action: str, *arguments: object) -> ui.Modal:
    modal = ui.Modal(title=title, custom_id=control_id(action, *arguments))
    for field in fields:
        modal.add_item(field)
    modal.stop()
    return modal
