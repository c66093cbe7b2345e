"""One browser tab: whose view it shows, of which channel, and what its user does there."""

from base64 import b64decode
from collections.abc import Mapping
from functools import partial
from typing import Any

import discord
from jinja2 import Environment, PackageLoader, StrictUndefined
from simcord import InteractionResult

from bot.demo.markdown import to_html
from bot.demo.menus import choices_after, entries
from bot.demo.server import SHORTCUTS, Server
from bot.demo.suggestions import suggest
from bot.demo.typed import File, Mistake, option_values, split_command, with_mentions

_MESSAGES_SHOWN = 50

_TEMPLATES = Environment(
    loader=PackageLoader("bot.demo"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Tab:
    def __init__(self, server: Server, key: str) -> None:
        self._server = server
        self._key = key
        self._member = server.members[0]
        self._channel = server.channels[0]
        self._latest: InteractionResult | None = None  # its answer may yet be a form
        self._form: InteractionResult | None = None  # the answer that opened the latest form

    def state(self) -> dict[str, object]:
        """What the page shows now, and a form if one has just opened."""
        server = self._server
        self._channel = server.channel(self._channel.id) or server.channels[0]  # if it was deleted
        allowed = self._member.available_commands(self._channel)
        html = _TEMPLATES.get_template("channel.html").render(
            server=server,
            viewer=self._member,
            channel=self._channel,
            messages=server.messages(self._member, self._channel)[-_MESSAGES_SHOWN:],
            shortcuts=[shortcut for shortcut in SHORTCUTS if shortcut.command in allowed],
            markdown=partial(to_html, server=server),
            entries=partial(entries, server=server),
            answers=server.answers(),
            key=self._key,
        )
        return {
            "html": html,
            "member": self._member.name,
            "channel": str(self._channel.id),
            "now": server.env.now().timestamp(),
            "form": self._new_form(),
        }

    async def act(self, action: Mapping[str, Any]) -> dict[str, object]:
        """Does what the page asks. Returns the suggestions to show, if any."""
        server, member = self._server, self._member
        result = None
        match action:
            case {"do": "view"}:
                self._member = server.member(action.get("member") or "") or member
                self._channel = server.channel(action.get("channel")) or self._channel
            case {"do": "party"}:
                self._channel = await server.open_party(member)
            case {"do": "crowd"}:
                server.add_crowd(self._channel)
            case {"do": "suggest", "text": text}:
                found = await suggest(text, server, member, self._channel)
                return {"suggestions": [suggestion._asdict() for suggestion in found]}
            case {"do": "send", "text": text, "file": dict(file)}:
                result = await self._send(text, _decoded(file))
            case {"do": "send", "text": text}:
                result = await self._send(text, None)
            case {"do": "edit", "message": message_id, "text": text}:
                await member.edit(self._message(message_id), with_mentions(text, server))
            case {"do": "dismiss", "message": message_id}:
                server.dismissed.add(self._message(message_id).id)
            case {"do": "press", "message": message_id, "control": control}:
                result = await server.env.press(member, self._message(message_id), control)
            case {"do": "choose", "message": message_id, "control": control, "value": value}:
                result = await self._choose(self._message(message_id), control, value)
            case {"do": "submit", "values": values} if self._form:
                result = await server.env.submit(member, self._form, _with_files(values))
            case _:
                raise Mistake("The page is out of date. Reload it.")
        self._latest = result or self._latest
        return {}

    def _new_form(self) -> str | None:
        if not (self._latest and self._latest.modal):
            return None
        self._form, self._latest = self._latest, None
        return _TEMPLATES.get_template("form.html").render(form=self._form.modal)

    async def _choose(
        self, message: discord.Message, control: str, value: str
    ) -> InteractionResult:
        for menu in _menus(message):
            if menu.custom_id == control and value in {
                e.value for e in entries(menu, self._server)
            }:
                choices = choices_after(value, menu, self._server)
                return await self._member.select(message, choices, custom_id=control)
        raise Mistake("That menu has just changed. Try again.")

    async def _send(self, text: str, file: File | None) -> InteractionResult | None:
        server, member, channel = self._server, self._member, self._channel
        if not text.startswith("/"):
            await member.send(channel, with_mentions(text, server))
            return None
        typed = split_command(text, server)
        if typed is None:
            raise Mistake("There is no such command. Type / to list them.")
        name = typed.command.qualified_name
        if name not in member.available_commands(channel):
            raise Mistake(f"/{name} is for moderators. View as {server.members[0].name} to use it.")
        return await server.run(member, channel, name, **option_values(typed, server, file))

    def _message(self, message_id: str) -> discord.Message:
        for message in self._server.messages(self._member, self._channel):
            if str(message.id) == message_id:
                return message
        raise Mistake("That message has just been deleted.")


def _decoded(file: Mapping[str, str]) -> File:
    return file["name"], b64decode(file["base64"])


def _with_files(values: Mapping[str, Any]) -> dict[str, Any]:
    """A form's values, in which a file field is a list."""
    return {
        name: [*map(_decoded, value)] if isinstance(value, list) else value
        for name, value in values.items()
    }


def _menus(message: discord.Message) -> list[discord.SelectMenu]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [each for row in rows for each in row.children if isinstance(each, discord.SelectMenu)]
