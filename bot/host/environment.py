"""Loads the settings from the environment and from `.env` in the working folder."""

import os
import re
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import ValidationError

from bot.host.env_file import entries, read_text
from bot.host.problems import Problem
from bot.settings import Settings, unwrapped

PORTAL = "https://discord.com/developers/applications"
ENV_FILE = Path(".env")

_PREFIX = "PELMAN_"
_PROXY_NAMES = ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY")
_TOKEN, _TOKEN_FILE = "DISCORD_TOKEN", "DISCORD_TOKEN_FILE"
# Each setting's name, and its field in `Settings`.
_FIELDS = {
    str(info.validation_alias or _PREFIX + field.upper()): field
    for field, info in Settings.model_fields.items()
    if field != "proxy"
}
NAMES = [*_FIELDS, _TOKEN_FILE]


def load_settings(environ: Mapping[str, str] = os.environ, env_file: Path = ENV_FILE) -> Settings:
    """The environment overrides the file, and an empty value counts as not set."""
    in_file, in_environment = _from_file(env_file), _from_environment(environ)
    if {_TOKEN, _TOKEN_FILE} & in_environment.keys():
        in_file = {name: in_file[name] for name in in_file.keys() - {_TOKEN, _TOKEN_FILE}}
    values = in_file | in_environment
    proxy_variables = {name: values.pop(name) for name in _PROXY_NAMES if name in values}
    if _TOKEN_FILE in values:
        if _TOKEN in values:
            raise Problem(f"{_TOKEN} and {_TOKEN_FILE} are both set. Keep one of the two.")
        values[_TOKEN] = _read_token(Path(values.pop(_TOKEN_FILE)))
    try:
        settings = Settings.model_validate({_FIELDS[name]: values[name] for name in values})
    except ValidationError as error:
        raise Problem(_describe(error)) from None
    chosen = _proxy_for(settings.api_url, proxy_variables)
    return settings.model_copy(update={"proxy": chosen})


def require_token(settings: Settings, env_file: Path = ENV_FILE) -> str:
    if token := settings.token.get_secret_value():
        return token
    # Notepad adds the extension, and Explorer then hides it.
    misnamed = env_file.with_name(f"{env_file.name}.txt")
    if misnamed.exists():
        raise Problem(f"DISCORD_TOKEN is not set. Rename {misnamed} to {env_file}.")
    raise Problem(
        f"DISCORD_TOKEN is not set. Make an application at {PORTAL}, choose Reset Token on its Bot"
        f" page, and put DISCORD_TOKEN=the-token in {env_file.absolute()} or the environment."
    )


def _proxy_for(url: str, variables: Mapping[str, str]) -> str | None:
    """Returns the proxy's address, if `url` has one. discord.py does not read these variables."""
    target = urlsplit(url)
    own_name = f"{target.scheme.upper()}_PROXY"
    if not (proxy := variables.get(own_name) or variables.get("ALL_PROXY")):
        return None
    from urllib import request  # here, because it is slow to import and seldom needed

    host, exceptions = target.netloc.rpartition("@")[2], {"no": variables.get("NO_PROXY", "")}
    if request.proxy_bypass_environment(host, exceptions):  # type: ignore[attr-defined]
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _from_file(path: Path) -> dict[str, str]:
    values: dict[str, str] = {}
    for line, name, written in entries(path):
        if name not in NAMES and name not in _PROXY_NAMES:
            _refuse_quoted_line(name, f"Line {line} of {path}")
            # The file may be shared with other programs, whose names are ignored.
            similar = _similar_name(name) or (_PREFIX + name in NAMES and _PREFIX + name)
            if similar or (name.startswith(_PREFIX) and name.isidentifier()):
                fix = f"Did you mean {similar}?" if similar else "Remove it."
                raise Problem(f"{name}, on line {line} of {path}, is not a setting. {fix}")
        elif (value := unwrapped(written)) and values.setdefault(name, value) != value:
            raise Problem(f"{name} is set again on line {line} of {path}. Keep one of the two.")
    return values


def _from_environment(environ: Mapping[str, str]) -> dict[str, str]:
    """`docker run --env-file` passes a file's quotes and comments on as part of the variables."""
    values: dict[str, str] = {}
    for name, written in sorted(environ.items()):
        if name.upper() in _PROXY_NAMES:  # as in other programs, the lower-case name wins
            if value := unwrapped(written):
                values[name.upper()] = value
        elif name not in NAMES:
            _refuse_quoted_line(name, f"The line that sets {unwrapped(name)}")
            if name.startswith(_PREFIX) and (similar := _similar_name(name)):
                raise Problem(f"{name} is not a setting. Did you mean {similar}?")
        elif _ends_in_comment(written):
            raise Problem(
                f"{name} has a # comment after its value, and in the environment that is part of"
                " the value. Move the comment to its own line. If the # belongs to the value, put"
                " quotes around the value."
            )
        elif value := unwrapped(written):
            values[name] = value
    return values


def _refuse_quoted_line(name: str, where: str) -> None:
    if (unquoted := unwrapped(name)) in NAMES and unquoted != name.strip():
        raise Problem(
            f"{where} is in quotes, so they become part of the name. Remove them, to leave"
            f" {unquoted}=value."
        )


def _ends_in_comment(value: str) -> bool:
    """A # is not a comment between quotes, or in the name of a file or folder that exists."""
    if re.fullmatch(r"""\s*(["']).*\1\s*""", value):
        return False
    up_to_name_with_hash = re.match(r"(?:.*\s)?#[^/\\]*", value)
    return bool(up_to_name_with_hash and not os.path.exists(up_to_name_with_hash[0]))  # noqa: PTH110


def _read_token(path: Path) -> str:
    # The path is never shown, because the token itself may have been pasted in its place.
    try:
        token = unwrapped(read_text(Path(os.path.expanduser(path))))  # noqa: PTH111
    except OSError as error:
        raise Problem(
            f"Cannot read the file that {_TOKEN_FILE} names ({error.strerror}). Give the path of a"
            " file that Pelman's user can read."
        ) from None
    if not token or "=" in token:
        raise Problem(f"The file that {_TOKEN_FILE} names must hold the token and nothing else.")
    return token


def _similar_name(name: str) -> str | None:
    return next(iter(get_close_matches(name, NAMES, n=1, cutoff=0.85)), None)


def _describe(error: ValidationError) -> str:
    first = error.errors()[0]
    reason = first["msg"].removeprefix("Value error, ").removeprefix("Input ")
    if not first["loc"]:
        return f"{reason}."
    name = next(name for name, field in _FIELDS.items() if field == first["loc"][0])
    if first["type"].endswith("_parsing"):
        number = "a whole number" if first["type"] == "int_parsing" else "a number such as 2 or 2.5"
        reason = f"must be {number}, with nothing else"
    return f"{name} {reason}."
