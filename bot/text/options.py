"""Options as people write them: `pack: mini, rounds: 3`."""

import re
import unicodedata
from collections.abc import Mapping
from enum import StrEnum

from bot.game.options import RANGES, Options, Value
from bot.game.packs import PICTURES_PREFIX
from bot.game.presets import PRESETS
from bot.game.refusal import Refused
from bot.game.server_packs import is_valid_name
from bot.text.names import plain

NAMES = ("preset", *(name for name in Options().values() if name != "drawing"))

_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_FENCE = "```"
_QUOTED = re.compile(r"`(\w+): ([^`]+)`")


def spelt(value: Value) -> str:
    return str(value).lower().removeprefix(PICTURES_PREFIX)


def write_options(values: Mapping[str, Value]) -> str:
    return ", ".join(f"{name}: {spelt(value)}" for name, value in values.items())


def read_options(text: str) -> dict[str, Value]:
    words = re.findall(r"[^\s:=,;`]+", unicodedata.normalize("NFKC", text).lower())
    values = dict(zip(words[::2], [*words[1::2], ""], strict=False))
    return {name: read_value(name, value) for name, value in values.items()}


def read_value(name: str, text: str) -> Value:
    if name not in NAMES:
        raise Refused("unknown_option", option=plain(name), known=", ".join(NAMES))
    if name in RANGES:
        if not (text.isdecimal() and len(text) < 9):
            raise Refused("out_of_range", option=name, least=RANGES[name][0], most=RANGES[name][1])
        return int(text)
    if isinstance(Options().values().get(name), bool) and text in _SWITCH:
        return _SWITCH[text]
    if name == "pack" and is_valid_name(text):  # whether the server has it is checked later
        return text
    if text not in (known := choices(name)):
        raise Refused("unknown_value", option=name, known=", ".join(known))
    return text


def choices(name: str) -> list[str]:
    """The values of an option that is not a number."""
    if name == "preset":
        return list(PRESETS)
    default = getattr(Options(), name)
    return list(type(default)) if isinstance(default, StrEnum) else ["false", "true"]


def quote_options(values: Mapping[str, Value]) -> str:
    """Each option as inline code, and a drawing as a block. `read_quoted` reads them back."""
    text = " ".join(f"`{name}: {spelt(value)}`" for name, value in values.items() if name in NAMES)
    drawing = values.get("drawing")
    return f"{text}\n{_FENCE}\n{drawing}\n{_FENCE}" if drawing else text


def read_quoted(text: str) -> dict[str, Value]:
    """The options that `quote_options` wrote into one of the bot's own messages."""
    line, *blocks = text.split(_FENCE)
    values = {name: read_value(name, value) for name, value in _QUOTED.findall(line)}
    return values | {"drawing": blocks[0].strip("\n")} if blocks else values
