"""A message as a value, and the controls that go on one.

Controls are routed by their ids alone, `pelman:<action>:<argument>:...`, so they keep working
across restarts and discord.py holds nothing in memory for them.
"""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import cached_property
from io import BytesIO
from secrets import token_hex
from typing import Any, Self, TypeVar

import discord
from discord import ui

from bot.game.layouts.screen import BUTTONS_ACROSS

T = TypeVar("T")
Control = ui.Item[Any]
Row = tuple[Control, ...]  # controls that have a row to themselves


@dataclass(frozen=True, slots=True)
class Upload:
    data: bytes
    filename: str
    description: str | None = None  # alt text


@dataclass(frozen=True)
class Post:
    text: str
    controls: Sequence[Control | Row] = ()
    upload: Upload | None = None
    pings: Sequence[int] = ()  # the users whose mentions notify them
    v2: bool = False  # Discord's Components V2, which has room for more than five rows
    kept: Sequence[discord.Attachment] = ()  # files that an edit leaves on the message
    role_ping: int | None = None  # a role whose mention notifies its members

    async def send(self, request: Callable[..., Awaitable[T]]) -> T:
        """Sends it with a method such as `channel.send`."""
        return await self._through(request, "files")

    async def edit(self, request: Callable[..., Awaitable[T]]) -> T:
        """Replaces all of a message with it, with a method such as `message.edit`."""
        return await self._through(request, "attachments")

    def replacing(self, *, v2: bool) -> Self:
        """The post for an edit of a message. One that is `v2` must stay so."""
        return replace(self, v2=True) if v2 and not self.v2 else self

    @property
    def fingerprint(self) -> int:
        """Equal for two posts that look and work the same."""
        controls = (
            (each.custom_id, each.label, each.emoji, each.style, each.disabled)
            if isinstance(each, ui.Button)
            else repr(each)
            for row in self.rows
            for each in row
        )
        return hash((self.text, self.upload, *controls))

    @cached_property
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

    async def _through(self, request: Callable[..., Awaitable[T]], files_name: str) -> T:
        mentions = discord.AllowedMentions.none()
        if self.pings:
            mentions.users = [discord.Object(user_id) for user_id in self.pings]
        if self.role_ping:
            mentions.roles = [discord.Object(self.role_ping)]
        # The stack frees the controls and the file at once. Otherwise they would wait for the
        # garbage collector, whose pauses are the longest delays of a tap.
        with ExitStack() as stack:
            files: list[discord.Attachment | discord.File] = [*self.kept]
            if upload := self.upload:
                data = stack.enter_context(BytesIO(upload.data))
                file = discord.File(data, upload.filename, description=upload.description)
                files.append(stack.enter_context(closing(file)))
            return await request(
                content=None if self.v2 else self.text,
                view=self._view(stack),
                allowed_mentions=mentions,
                **{files_name: files},
            )

    def _view(self, stack: ExitStack) -> ui.View | ui.LayoutView:
        view = ui.LayoutView(timeout=None) if self.v2 else ui.View(timeout=None)
        view.stop()  # a stopped view is sent but not stored
        stack.callback(view.clear_items)
        for item in self._body() if self.v2 else ():
            view.add_item(item)
        for number, controls in enumerate(self.rows):
            if self.v2:
                view.add_item(row := ui.ActionRow[Any](*controls))
                stack.callback(row.clear_items)
                continue
            for control in controls:
                control.row = number
                view.add_item(control)
        return view

    def _body(self) -> Iterator[Control]:
        """A V2 message's text and file. A container's padding would take room from the buttons."""
        yield ui.TextDisplay(self.text)
        if upload := self.upload:
            url = f"attachment://{upload.filename}"
            if upload.filename.endswith((".png", ".jpg", ".gif")):
                yield ui.MediaGallery(discord.MediaGalleryItem(url, description=upload.description))
            else:
                yield ui.File(url)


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
    """Each opening has its own id, because a phone shows the old text for an id that it knows."""
    modal = ui.Modal(title=title, custom_id=control_id(action, *arguments, token_hex(3)))
    for field in fields:
        modal.add_item(field)
    modal.stop()
    return modal
