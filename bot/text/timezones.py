"""Time zones as people write them: `Europe/Berlin`, `new york` or `UTC+2`."""

import re
from functools import cache
from zoneinfo import available_timezones

from bot.game.refusal import Refused
from bot.text.names import plain

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-])0?(\d{1,2})(?::?00)?")


def read_timezone(text: str) -> str:
    """The IANA name of the zone, or a refusal that suggests some."""
    wanted = _compared(text)
    if wanted in _zones():
        return _zones()[wanted]
    found = search_timezones(text)
    cities = [name for name in found if _compared(name).endswith(f"/{wanted}")]
    if len(cities) == 1 or (found and _OFFSET.fullmatch(wanted)):
        return (cities or found)[0]
    examples = ", ".join(f"`{name}`" for name in found[:5] or ["Europe/Berlin"])
    raise Refused("unknown_timezone", name=plain(text), examples=examples)


def search_timezones(text: str) -> list[str]:
    """The names that contain `text`, starting with UTC and then those whose city begins so."""
    wanted = _compared(text)
    if offset := _OFFSET.fullmatch(wanted):
        # These names have the opposite sign: Etc/GMT-2 is two hours ahead of UTC.
        wanted = f"etc/gmt{'-' if offset[1] == '+' else '+'}{offset[2]}"
        return [_zones()[wanted]] if wanted in _zones() else []
    found = [key for key in _zones() if wanted in key]
    found.sort(key=lambda key: (key != "utc", not key.split("/")[-1].startswith(wanted), key))
    return [_zones()[key] for key in found]


def timezone_name(name: str) -> str:
    """The name to show for a zone. A fixed offset gets its usual sign."""
    offset = re.fullmatch(r"Etc/GMT([+-]\d+)", name)
    return f"UTC{-int(offset[1]):+}" if offset else name


@cache
def _zones() -> dict[str, str]:
    # Some systems list these two files, which are not zones.
    return {_compared(name): name for name in available_timezones() - {"localtime", "Factory"}}


def _compared(name: str) -> str:
    return " ".join(name.replace("_", " ").replace("−", "-").casefold().split())
