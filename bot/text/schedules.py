"""The settings `party_time` and `daily_time`, as people type them in any of the languages."""

import re
import unicodedata
from datetime import datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from babel.dates import get_day_names

from bot.game.refusal import Refused
from bot.store.servers import ServerSettings
from bot.text.catalogue import ENGLISH, LANGUAGES
from bot.text.names import plain

_DAILY = "daily"
_EVERY_DAY = {
    _DAILY, "day", "everyday", "nightly", "taglich", "tag", "diario", "diaria", "diariamente",
    "dia", "dias", "quotidien", "jour", "jours", "毎日",
}  # fmt: skip
_FILLERS = {
    "every", "each", "on", "at", "weekly", "jeden", "am", "um", "uhr", "cada", "todos", "todas",
    "todo", "toda", "el", "los", "a", "las", "la", "os", "as", "feira", "feiras", "chaque", "tous",
    "le", "les",
}  # fmt: skip
_TIME = re.compile(
    r"(?<!\d)(?P<hour>\d\d?)(?P<mark>\s*[:.h時]|\s*uhr)?(?:(?P<minute>\d\d)分?)?(?!\d)"
    r"\s*(?:(?P<half>[ap])\.?m\b\.?)?"
)
_NAMED_TIMES = {"noon": "12:00", "midday": "12:00"}
# Yesterday's daily deal can be finished until then, so its results cannot be posted sooner.
_EARLIEST_DAILY_POST = time(1)


def read_party_time(text: str, language: str) -> str:
    """Gives the stored form, which is `Friday 20:00` or `daily 20:00`."""
    at, rest = _read_time(text)
    words = [word for word in re.findall(r"\w+", rest.replace("毎週", "")) if word not in _FILLERS]
    if not words:
        raise Refused("time_needs_day", time=f"{at:%H:%M}")
    days = {_read_day(word, language) for word in words}
    if len(days) > 1:
        raise Refused("time_one_day")
    return f"{days.pop()} {at:%H:%M}"


def read_daily_time(text: str) -> str:
    """Gives the stored form, such as `09:00`."""
    at, rest = _read_time(text, bare_hour=True)
    if set(re.findall(r"\w+", rest)) - _FILLERS - _EVERY_DAY:
        raise Refused("unknown_time", text=plain(text))
    if at.minute or at < _EARLIEST_DAILY_POST:
        raise Refused("daily_time_hours")
    return f"{at:%H:%M}"


def next_party(settings: ServerSettings, after: float) -> float | None:
    """When the first scheduled party after that moment starts.

    A time that daylight saving skips comes an hour later, and one that it repeats counts once.
    """
    if settings.party_time is None:
        return None
    (day, clock), zone = settings.party_time.split(), ZoneInfo(settings.timezone)
    today = datetime.fromtimestamp(after, zone).date()
    dates = (today + timedelta(days) for days in range(8))
    wanted = (each for each in dates if day in (_DAILY, _day_name(each.weekday())))
    starts = (datetime.combine(each, time.fromisoformat(clock), zone) for each in wanted)
    return next(start.timestamp() for start in starts if start.timestamp() > after)


def _read_time(text: str, *, bare_hour: bool = False) -> tuple[time, str]:
    """The time in `text`, and the words around it."""
    typed = re.sub(r"[a-z]+", lambda word: _NAMED_TIMES.get(word[0], word[0]), _folded(text))
    typed = re.sub(r"午(前|後)(\S+)", lambda m: f" {m[2]}{'am' if m[1] == '前' else 'pm'}", typed)
    found = _TIME.search(typed)
    if found is None or _TIME.search(typed, found.end()):
        raise Refused("unknown_time", text=plain(text))
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    if hour > (12 if found["half"] else 23) or minute > 59:
        raise Refused("unknown_time", text=plain(text))
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "p")
    elif 0 < hour < 12 and not (bare_hour or found["mark"] or found["minute"]):
        raise Refused("time_morning_or_evening", hour=hour, later=hour + 12)
    return time(hour, minute), f"{typed[: found.start()]} {typed[found.end() :]}"


def _read_day(word: str, language: str) -> str:
    """The start of a day's name is enough. The reader's own language is tried first."""
    if word in _EVERY_DAY:
        return _DAILY
    for each in (language, ENGLISH, *LANGUAGES):
        for start in (word, word.removesuffix("s")):
            days = [day for day, name in _day_names(each).items() if name.startswith(start)]
            if len(days) == 1 and (len(start) > 1 or not start.isascii()):
                return _day_name(days[0])
    raise Refused("unknown_day", text=plain(word))


@cache
def _day_names(language: str) -> dict[int, str]:
    return {day: _folded(name) for day, name in get_day_names("wide", locale=language).items()}


def _day_name(weekday: int) -> str:
    return _day_names(ENGLISH)[weekday].title()


def _folded(text: str) -> str:
    """In lower case, and without accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
