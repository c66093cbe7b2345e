"""The list above the message box, which completes commands, options, values and mentions."""

import re
from typing import NamedTuple

from discord import AppCommandOptionType as Kind
from simcord import ChannelHandle, MemberActor

from bot.demo.server import Server
from bot.demo.typed import TypedCommand, listed_values, mentions, parameters_of, split_command


class Suggestion(NamedTuple):
    label: str
    description: str
    text: str  # the whole message box, once this is chosen
    needs_file: bool = False


async def suggest(
    text: str, server: Server, member: MemberActor, channel: ChannelHandle
) -> list[Suggestion]:
    if not text.startswith("/"):
        return _mentions(text, server)
    allowed = member.available_commands(channel)
    typed = split_command(text, server)
    if typed is None or typed.command.qualified_name not in allowed:
        return [
            Suggestion(f"/{name}", server.commands[name].description, f"/{name} ")
            for name in allowed
            if all(word in name for word in text[1:].lower().split())
        ]
    values = await _values(text, typed, server, member, channel)
    return values or _mentions(text, server) or _options(text, typed)


def _mentions(text: str, server: Server) -> list[Suggestion]:
    found = re.search(r"(?<!\S)[@#][\w-]*$", text)
    return [
        Suggestion(name, "", f"{text[: found.start()]}{name} ")
        for name in mentions(server)
        if found and name.casefold().startswith(found[0].casefold())
    ]


async def _values(
    text: str, typed: TypedCommand, server: Server, member: MemberActor, channel: ChannelHandle
) -> list[Suggestion]:
    """Completes the value of the last option, until a space follows it."""
    if not typed.options:
        return []
    name, begun = typed.options[-1]
    parameter = parameters_of(typed.command).get(name)
    if parameter is None or not text.endswith(begun):
        return []
    if parameter.autocomplete:
        choices = await member.autocomplete(channel, typed.command.qualified_name, name, begun)
        values = {choice["name"]: choice["value"] for choice in choices}
    else:
        listed = listed_values(parameter, server)
        values = {shown: shown for shown in listed if begun.casefold() in shown.casefold()}
    before = text.removesuffix(begun).rstrip()
    return [Suggestion(shown, "", f"{before} {value} ") for shown, value in values.items()]


def _options(text: str, typed: TypedCommand) -> list[Suggestion]:
    """Completes the name of an option."""
    given = dict(typed.options)
    before, _, begun = text.rpartition(" ")
    if "" in given.values():  # a value comes next
        return []
    if len(before.split()) < 2:  # the last word is part of the command's name
        before, begun = text, ""
    return [
        Suggestion(f"{name}:", each.description, f"{before} {name}: ", each.type is Kind.attachment)
        for name, each in parameters_of(typed.command).items()
        if name not in given and name.startswith(begun.lower())
    ]
