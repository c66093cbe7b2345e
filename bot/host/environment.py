"""Loads the settings from the environment and from `.env` in the working folder."""

import os
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path

from pydantic import ValidationError

from bot.host.env_file import entries
from bot.host.problems import Problem
from bot.settings import Settings, unwrapped

PORTAL = "https://discord.com/developers/applications"
ENV_FILE = Path(".env")

_PREFIX = Settings.model_config["env_prefix"]
NAMES = [
    str(field.validation_alias or _PREFIX + name.upper())
    for name, field in Settings.model_fields.items()
]


def load_settings(environ: Mapping[str, str] = os.environ, env_file: Path = ENV_FILE) -> Settings:
    """The environment wins over the file, and an empty value counts as not set."""
    values = _from_file(env_file)
    for name, value in environ.items():
        if name in NAMES and unwrapped(value):
            values[name] = unwrapped(value)
        elif name not in NAMES and name.startswith(_PREFIX) and (meant := _meant(name)):
            raise Problem(f"{name} is not a setting. Did you mean {meant}?")
    fields = dict(zip(NAMES, Settings.model_fields, strict=True))
    try:
        return Settings.model_validate({fields[name]: values[name] for name in values})
    except ValidationError as error:
        raise Problem(_explained(error)) from None


def require_token(settings: Settings, env_file: Path = ENV_FILE) -> str:
    if token := settings.token.get_secret_value():
        return token
    # Notepad adds the ending, and Explorer then hides it.
    misnamed = env_file.with_name(f"{env_file.name}.txt")
    if misnamed.exists():
        raise Problem(f"DISCORD_TOKEN is not set. Rename {misnamed} to {env_file}.")
    raise Problem(
        f"DISCORD_TOKEN is not set. Make an application at {PORTAL}, choose Reset Token on its Bot"
        f" page, and put DISCORD_TOKEN=the-token in {env_file.absolute()} or the environment."
    )


def _from_file(path: Path) -> dict[str, str]:
    values: dict[str, str] = {}
    for line, name, written in entries(path):
        if name not in NAMES:
            # The file may be shared with other programs, whose names are left alone.
            meant = _meant(name) or (_PREFIX + name in NAMES and _PREFIX + name)
            if meant or (name.startswith(_PREFIX) and name.isidentifier()):
                fix = f"Did you mean {meant}?" if meant else "Remove it."
                raise Problem(f"{name}, on line {line} of {path}, is not a setting. {fix}")
        elif (value := unwrapped(written)) and values.setdefault(name, value) != value:
            raise Problem(f"{name} is set again on line {line} of {path}. Keep one of the two.")
    return values


def _meant(name: str) -> str | None:
    return next(iter(get_close_matches(name, NAMES, n=1, cutoff=0.85)), None)


def _explained(error: ValidationError) -> str:
    first = error.errors()[0]
    reason = first["msg"].removeprefix("Value error, ").removeprefix("Input ")
    if not first["loc"]:
        return f"{reason}."
    name = dict(zip(Settings.model_fields, NAMES, strict=True))[str(first["loc"][0])]
    if first["type"].endswith("_parsing"):
        number = "a whole number" if first["type"] == "int_parsing" else "a number such as 2 or 2.5"
        reason = f"must be {number}, with nothing else"
    return f"{name} {reason}."
