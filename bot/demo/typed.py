"""Reads the message box: `@Pelman c1`, or a command such as `/pelman leaderboard by: wins`."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from discord import AppCommandOptionType as Kind
from discord.app_commands import Parameter

from bot.demo.server import Command, Server

File = tuple[str, bytes]  # a name and the content

_OPTION = re.compile(r"(?<!\S)([a-z][\w-]*):", re.IGNORECASE)


class Mistake(Exception):
    """Something that Discord's own app would not have sent. The text says why."""


@dataclass(frozen=True)
class TypedCommand:
    command: Command
    unnamed: str  # what stands between the command and its first option
    options: list[tuple[str, str]]  # names and values, as typed


def mentions(server: Server) -> dict[str, str]:
    """Discord's tag for each member, role and channel, by what one types: `@Wren`, `#general`."""
    return (
        {f"@{name}": role.mention for name, role in server.guild.roles.items() if name[0] != "@"}
        # After the roles, because the bot has a role with its own name.
        | {f"@{name}": f"<@{user_id}>" for user_id, name in server.names().items()}
        | {f"#{channel.name}": channel.mention for channel in server.channels}
    )


def with_mentions(text: str, server: Server) -> str:
    """Turns each `@Name` and `#channel` into a mention, as choosing it from Discord's list does."""
    tags = {name.casefold(): tag for name, tag in mentions(server).items()}
    return re.sub(r"(?<![\w<])[@#][\w-]+", lambda name: tags.get(name[0].casefold(), name[0]), text)


def split_command(text: str, server: Server) -> TypedCommand | None:
    """Returns None if `text` does not begin with a command."""
    words = text.removeprefix("/").split(maxsplit=2)
    command = server.commands.get(" ".join(words[:2]).lower())
    if command is None:
        return None
    parameters = parameters_of(command)
    unnamed, *rest = _OPTION.split("".join(words[2:]))
    options: list[tuple[str, str]] = []
    for name, value in zip(rest[::2], rest[1::2], strict=True):
        last = parameters.get(options[-1][0]) if options else None
        if last and _is_free_text(last) and name.lower() not in parameters:
            # Part of the value, as in `defaults: pack: mini`.
            options[-1] = (last.display_name, f"{options[-1][1]}{name}:{value}")
        else:
            options.append((name.lower(), value))
    return TypedCommand(command, unnamed.strip(), [(name, text.strip()) for name, text in options])


def _is_free_text(parameter: Parameter) -> bool:
    return parameter.type is Kind.string and not parameter.choices and not parameter.autocomplete


def parameters_of(command: Command) -> Mapping[str, Parameter]:
    return {parameter.display_name: parameter for parameter in command.parameters}


def option_values(typed: TypedCommand, server: Server, file: File | None) -> dict[str, object]:
    """The options as SimCord takes them. Raises `Mistake`."""
    command = f"/{typed.command.qualified_name}"
    parameters = parameters_of(typed.command)
    options = typed.options
    if typed.unnamed:
        # In Discord the cursor begins in the first option, if that is required.
        first = next(iter(parameters.values()), None)
        if first is None:
            raise Mistake(f"{command} has no options.")
        if not first.required and len(parameters) > 1:
            raise Mistake(f'Put an option before "{typed.unnamed}", such as {first.display_name}:')
        options = [(first.display_name, typed.unnamed), *options]

    values: dict[str, object] = {}
    for name, text in options:
        if name not in parameters:
            known = f"It has {', '.join(parameters)}." if parameters else ""
            raise Mistake(f'{command} has no option "{name}". {known}'.strip())
        if name in values:
            raise Mistake(f"{name}: is given twice.")
        values[name] = _value(parameters[name], text, server, file)
    for name, parameter in parameters.items():
        if parameter.required and name not in values:
            raise Mistake(f"{command} needs {name}:")
    return values


def listed_values(parameter: Parameter, server: Server) -> Mapping[str, object]:
    """What Discord lists for an option, by the name that it shows."""
    match parameter.type:
        case Kind.boolean:
            return {"true": True, "false": False}
        case Kind.user | Kind.mentionable:
            return {f"@{member.name}": member for member in server.members}
        case Kind.role:
            return {f"@{name.lstrip('@')}": role for name, role in server.guild.roles.items()}
        case Kind.channel:
            return {f"#{channel.name}": channel for channel in server.channels}
    return {choice.name: choice.value for choice in parameter.choices}


def _value(parameter: Parameter, text: str, server: Server, file: File | None) -> object:
    name = parameter.display_name
    if parameter.type is Kind.attachment:
        if file is None:
            raise Mistake(f"{name}: needs a file. Choose {name}: from the list to attach one.")
        return file
    if not text:
        raise Mistake(f"{name}: needs a value.")
    if listed := listed_values(parameter, server):
        for shown, value in listed.items():
            if text.lstrip("@#").casefold() in (shown.lstrip("@#").casefold(), value):
                return value
        raise Mistake(f"{name}: must be one of {', '.join(listed)}.")
    if parameter.type not in (Kind.integer, Kind.number):
        return with_mentions(text, server)
    with suppress(ValueError):
        return int(text) if parameter.type is Kind.integer else float(text)
    raise Mistake(f"{name}: must be a {'whole ' if parameter.type is Kind.integer else ''}number.")
