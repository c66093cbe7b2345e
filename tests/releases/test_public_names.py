"""What the first release made public still exists. `listing.py` made `released.json` from it."""

import ast
import inspect
import json
import subprocess
import sys
from functools import reduce
from importlib import import_module
from pathlib import Path
from textwrap import dedent

import pytest

from tests.releases import listing

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text("utf-8"))


def accepts(today, released):
    """Whether every call that fits the `released` parameters fits today's in the same way."""

    def split(text):
        positional, star, rest = f" {text}".partition(" *")
        return positional.split(), (star + rest).split()

    (old_positional, old_rest), (new_positional, new_rest) = split(released), split(today)
    new = new_positional + new_rest
    names = [word.rstrip("=") for word in new_positional[: len(old_positional)]]
    old = old_positional + [word for word in old_rest if word != "*"]
    return (
        names == [word.rstrip("=") for word in old_positional]
        and all(word in new or f"{word}=" in new for word in old)
        and all(word in old or word.endswith("=") or word.startswith("*") for word in new)
    )


@pytest.mark.parametrize(
    ("today", "fits"),
    [
        ("a b= * c", True),
        ("a b= d= * c=", True),
        ("a b * c", False),
        ("b= a= * c", False),
        ("a b= * c d", False),
        ("a b=", False),
    ],
)
def test_parameters_are_compared_by_order_name_and_default(today, fits):
    assert accepts(today, "a b= * c") is fits


def has_member(cls, name):
    if hasattr(cls, name) or name in getattr(cls, "model_fields", ()):
        return True
    own = [base for base in cls.__mro__ if base.__module__.startswith(("bot.", "cogs."))]
    sources = [ast.parse(dedent(inspect.getsource(base))) for base in own]
    return any(name in listing.attributes(source) for source in sources) or any(
        name in inspect.get_annotations(base) for base in own
    )


@pytest.mark.parametrize("module_name", RELEASED["modules"])
def test_every_name_is_there_and_takes_its_arguments(module_name):
    module, starred = import_module(module_name), {}
    exec(f"from {module_name} import *", starred)
    for entry in RELEASED["modules"][module_name]:
        path, called, released = entry.removesuffix(")").partition("(")
        name, _, member = path.partition(".")
        assert starred[name] is getattr(module, name)
        assert not member or has_member(starred[name], member), entry
        if called and "*args" not in released:  # that passed its arguments to a library
            today = listing.parameters(reduce(getattr, path.split("."), module))
            assert accepts(today, released), f"{entry} is now ({today})"


def run_python(code):
    root = Path(__file__).parents[2]
    subprocess.run([sys.executable, "-c", code], check=True, cwd=root, timeout=120)


@pytest.mark.parametrize("first", ["cogs.asking", "bot.tables.floor"])
def test_an_old_module_can_be_a_programs_first_import(first):
    run_python(
        f"import {first}, bot.client, cogs\n"
        "from cogs import permissions\n"
        "assert cogs.roster.COGS and bot.tables.house.House and permissions.obstacle\n"
        "assert cogs.standings.retelling.race_of and cogs.asking.Ask"
    )


def test_the_rules_import_without_the_rest():
    run_python(
        "import sys, bot.game.rules\n"
        "assert not {'discord', 'asyncio', 'PIL', 'bot.tables', 'cogs'} & set(sys.modules)"
    )


async def test_every_command_takes_its_options(club):
    today = listing.commands(club.env.bot.tree)
    for command, options in RELEASED["commands"].items():
        assert {name for name, (_, required, *_) in today[command].items() if required} <= {
            name for name, (_, required, *_) in options.items() if required
        }
        for name, (kind, _, least, most, choices) in options.items():
            new_kind, _, new_least, new_most, new_choices = today[command][name]
            assert new_kind == kind, (command, name)
            assert new_least is None or new_least <= least, (command, name)
            assert new_most is None or new_most >= most, (command, name)
            if new_choices:  # without choices, an option takes any text
                assert choices and set(choices) <= set(new_choices), (command, name)


async def test_every_button_id_has_a_handler_that_takes_its_arguments(club):
    today = listing.controls(club.env.bot)
    for action, released in RELEASED["controls"].items():
        assert accepts(today[action], released), action


async def test_every_cog_is_found_by_its_name(club):
    assert [name for name in RELEASED["cogs"] if club.env.bot.get_cog(name) is None] == []


def test_every_command_of_the_command_line_takes_its_flags():
    today = listing.command_line()
    for command, flags in RELEASED["command_line"].items():
        assert set(flags) <= set(today[command]), command


def test_every_setting_has_its_variable_and_default():
    today, released = listing.settings(), RELEASED["settings"]
    assert set(released["variables"]) <= set(today["variables"])
    assert released["defaults"].items() <= today["defaults"].items()
