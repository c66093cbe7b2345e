"""Time zones as people write them: `Europe/Berlin`, `São Paulo`, `India` or `UTC+5:30`."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from bot.game.refusal import Refused
from bot.text.catalogue import LANGUAGES
from bot.text.limits import MOST_CHOICES
from bot.text.names import plain

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(\d\d??)(?::?(\d\d))?")
# What people type and Babel's data lacks, with a name that it has.
_OTHER_NAMES = {
    "united states": ("us", "usa"),
    "united kingdom": ("uk", "england", "scotland", "wales"),
    "south korea": ("korea",),
    "kolkata": ("delhi", "new delhi", "mumbai"),
    "shanghai": ("beijing",),
}


def read_timezone(text: str) -> str:
    """The IANA name of the zone, or a refusal that offers some."""
    found = _named(_compared(text))
    if len(set(map(_offsets, found))) == 1:
        return found[0]
    if similar := search_timezones(text)[: MOST_CHOICES if found else 5]:
        zones = ", ".join(f"`{timezone_name(zone)}`" for zone in similar)
        raise Refused("which_timezone", zones=zones)
    raise Refused("unknown_timezone", name=plain(text))


def search_timezones(text: str) -> list[str]:
    """The zones that `text` names. If there are none, those of the names that contain it."""
    wanted = _compared(text)
    if (found := _named(wanted)) or _OFFSET.fullmatch(wanted):
        return found
    names = [name for name in _places() if wanted in name]
    names.sort(key=lambda name: (name != "utc", not name.startswith(wanted), name))
    return list(dict.fromkeys(zone for name in names[:MOST_CHOICES] for zone in _named(name)))


def timezone_name(name: str) -> str:
    """The name to show for a zone. A fixed offset gets its usual sign."""
    offset = re.fullmatch(r"Etc/GMT([+-]\d+)", name)
    return f"UTC{-int(offset[1]):+}" if offset else name


def _named(name: str) -> list[str]:
    """A place's best-known zones, and any others whose clocks differ from theirs."""
    if offset := _OFFSET.fullmatch(name):
        return _at_offset(offset[1], int(offset[2]), int(offset[3] or 0))
    zones = _places().get(name, [])
    best = [zone for zone in _best_known() if zone in zones]
    covered = set(map(_offsets, best))
    return best + [zone for zone in zones if _offsets(zone) not in covered]


def _at_offset(sign: str, hours: int, minutes: int) -> list[str]:
    """Only whole hours have zones of their own. Others get a place's, fixed if there is one."""
    if not minutes:
        # These names have the opposite sign: Etc/GMT-2 is two hours ahead of UTC.
        return _places().get(f"etc/gmt{'-' if sign == '+' else '+'}{hours}", [])
    offset = timedelta(hours=hours, minutes=minutes) * (1 if sign == "+" else -1)
    zones = [zone for zone in _best_known() if offset in _offsets(zone)]
    return [zone for zone in zones if len(_offsets(zone)) == 1][:1] or zones


def _offsets(zone: str) -> frozenset[timedelta | None]:
    """In winter and in summer."""
    days = (datetime(date.today().year, month, 15, tzinfo=ZoneInfo(zone)) for month in (1, 7))
    return frozenset(day.utcoffset() for day in days)


@cache
def _best_known() -> list[str]:
    """The zones in Windows' short list, which has a large city for each, from west to east."""
    return _current_names(get_global("windows_zone_mapping").values())


@cache
def _places() -> dict[str, list[str]]:
    """The zones by IANA name, by city and by country, in each of Pelman's languages."""
    # Some systems list these two files, which are not zones.
    zones = available_timezones() - {"localtime", "Factory"}
    places: dict[str, list[str]] = defaultdict(list)
    for zone in sorted(zones):
        places[_compared(zone.split("/")[-1])] += _current_names([zone])
    for locale in map(Locale.parse, LANGUAGES):
        for zone, names in locale.time_zones.items():
            if "city" in names:
                places[_compared(names["city"])] += _current_names([zone])
        for country, in_country in get_global("territory_zones").items():
            places[_compared(locale.territories.get(country, country))] += in_country
    places |= {other: places[name] for name, others in _OTHER_NAMES.items() for other in others}
    # A country's name may also be an old zone's, such as `Portugal`, which then stays valid.
    places |= {_compared(zone): [zone] for zone in zones}
    # Babel may know a zone that this system does not.
    return {name: sorted(zones.intersection(found)) for name, found in places.items()}


def _current_names(zones: Iterable[str]) -> list[str]:
    return [get_global("zone_aliases").get(zone, zone) for zone in zones]


def _compared(name: str) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return " ".join("".join(letters).replace("_", " ").replace("−", "-").casefold().split())
