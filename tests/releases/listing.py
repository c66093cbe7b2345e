"""Prints what a release made public. Run it in that release's checkout and environment:

PYTHONPATH=. python path/to/listing.py > released.json
"""

import ast
import asyncio
import inspect
import json
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import typer.main

from bot.cli import app
from bot.host.environment import NAMES
from bot.settings import Settings
from tests.club import open_club

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def parameters(value):
    """Such as `a b= *rest c`: `b` has a default. A command's are those of its callback."""
    value = getattr(value, "callback", value)
    words, star = [], False
    for each in inspect.signature(value).parameters.values():
        if each.kind is each.KEYWORD_ONLY and not star:
            words.append("*")
        star = each.kind >= each.VAR_POSITIONAL
        prefix = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        words.append(prefix + each.name + "=" * (each.default is not each.empty))
    return " ".join(words)


def commands(tree):
    """By full name: each option's type, whether it is required, its range and its choices."""
    return {
        command.qualified_name: {
            option.name: [
                option.type.name,
                option.required,
                option.min_value,
                option.max_value,
                [choice.value for choice in option.choices],
            ]
            for option in command.parameters
        }
        for group in tree.get_commands()
        for command in group.commands
    }


def controls(client):
    """The arguments in a control's id, by its action."""
    cogs = [cog for cog in client.cogs.values() if hasattr(cog, "controls")]
    return {
        action: parameters(method).partition(" ")[2]
        for cog in cogs
        for action, method in cog.controls().items()
    }


def command_line():
    """Each command's arguments and flags. `pelman` stands for the program itself."""
    program = typer.main.get_command(app)
    return {
        name: [flag for each in command.params for flag in each.opts + each.secondary_opts]
        for name, command in {"pelman": program, **program.commands}.items()
    }


def settings():
    """The variables, and the defaults that do not depend on the machine."""
    defaults = Settings().model_dump(mode="json", exclude={"database"})
    return {"variables": NAMES, "defaults": defaults}


def _defined(nodes):
    for node in nodes:
        if isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
            yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from ((n.id, node) for n in ast.walk(target) if isinstance(n, ast.Name))


def attributes(class_node):
    """The public attributes that a class's methods assign to `self`."""
    return {
        node.attr
        for node in ast.walk(class_node)
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and ast.unparse(node.value) == "self"
        and not node.attr.startswith("_")
    }


def _is_called(node, value):
    """Whether it is a function, or a class with a constructor of its own."""
    if isinstance(node, ast.ClassDef):
        plain = type(value) is type and not issubclass(value, Exception)
        return plain or "__init__" in dict(_defined(node.body))
    function = getattr(value, "callback", value)
    return isinstance(node, _FUNCTIONS) and callable(function) and hasattr(function, "__name__")


def _entries(owner, nodes, prefix=""):
    """`name(parameters)` for what is called, and `name` for the rest."""
    for name, node in _defined(nodes):
        if name.startswith("_"):
            continue
        value = getattr(owner, name, None)
        yield prefix + name + (f"({parameters(value)})" if _is_called(node, value) else "")
        if isinstance(node, ast.ClassDef):
            yield from _entries(value, node.body, f"{name}.")
            listed = dict(_defined(node.body))
            yield from (f"{name}.{each}" for each in sorted(attributes(node)) if each not in listed)


def modules():
    found = {}
    for path in sorted([*Path("bot").rglob("*.py"), *Path("cogs").rglob("*.py")]):
        name = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
        if path.stem != "__main__":
            found[name] = list(_entries(import_module(name), ast.parse(path.read_bytes()).body))
    return found


async def main():
    with TemporaryDirectory() as folder:
        async with open_club(Path(folder, "pelman.db")) as club:
            client = club.env.bot
            parts = {
                "modules": modules(),
                "commands": commands(client.tree),
                "controls": controls(client),
                "cogs": list(client.cogs),
                "command_line": command_line(),
                "settings": settings(),
            }
    blocks = [f" {json.dumps(name)}: {_one_entry_a_line(part)}" for name, part in parts.items()]
    sys.stdout.write("{\n" + ",\n".join(blocks) + "\n}\n")


def _one_entry_a_line(part):
    if isinstance(part, list):
        return json.dumps(part)
    lines = [f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in part.items()]
    return "{\n" + ",\n".join(lines) + "\n }"


if __name__ == "__main__":
    asyncio.run(main())
