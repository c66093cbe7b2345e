"""What a host can set. `bot.host.environment` fills these in from the environment and `.env`."""

import os
import re
from pathlib import Path
from typing import Literal, Self
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    ValidationInfo,
    field_validator,
    model_validator,
)

# `docker run --env-file` keeps quotes, and word processors turn them into curly ones.
_SPACES_AND_QUOTES = " \t\r\n\u00a0\u200b\ufeff\"'“”‘’„«»"

_SHARD_RANGE = re.compile(r"([0-9]{1,5})(?:-([0-9]{1,5}))?")


def _default_database() -> Path:
    return user_data_path("pelman", appauthor=False) / "pelman.db"


class Settings(BaseModel):
    """Holds what it is given and defaults for the rest, and reads nothing by itself."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        populate_by_name=True,
        allow_inf_nan=False,
        hide_input_in_errors=True,  # a token can be pasted into any setting
    )

    token: SecretStr = Field(default=SecretStr(""), validation_alias="DISCORD_TOKEN")
    database: Path = Field(default_factory=_default_database)
    min_reveal_seconds: float = Field(default=3, ge=0, le=60)
    pictures_per_server: int = Field(default=500, ge=0)
    api_url: str = "https://discord.com/api/v10"
    gateway_url: str | None = None  # otherwise the one that the API names
    proxy: str | None = Field(default=None, repr=False)  # from HTTPS_PROXY and the like
    requests_per_second: float = Field(default=50, ge=1)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: list[int] | None = None
    health_port: int | None = Field(default=None, ge=1, le=65535)
    health_host: str = "127.0.0.1"
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"

    @field_validator("token", mode="before")
    @classmethod
    def _clean_token(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        token = re.sub(r"(?i)^bot\s+", "", value).strip(_SPACES_AND_QUOTES)
        if not re.fullmatch(r"[\w.-]*", token, re.ASCII):
            raise ValueError(
                "has a space or another character that no token has. Copy it again from the Bot"
                " page of the developer portal"
            )
        return token

    @field_validator("database")
    @classmethod
    def _expand_path(cls, path: Path) -> Path:
        if re.search(r"[\x00-\x1f]", str(path)):
            raise ValueError("has a control character, such as a line break. Check its quotes")
        try:
            os.fsencode(path)
            return path.expanduser()
        except UnicodeError:
            raise ValueError("has letters that this locale lacks. Set LC_ALL=C.UTF-8") from None
        except RuntimeError:
            raise ValueError("starts in an unknown home folder. Give the full path") from None

    @field_validator("api_url", "gateway_url")
    @classmethod
    def _check_url(cls, url: str | None, info: ValidationInfo) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if info.field_name == "gateway_url":
            if parts.scheme not in ("ws", "wss") or not parts.hostname:
                raise ValueError("must be an address that starts with wss:// or ws://")
            return url
        url = url.rstrip("/")
        if parts.scheme not in ("http", "https") or not url.endswith("/api/v10"):
            raise ValueError("must start with https:// or http:// and end in /api/v10")
        return url

    @field_validator("shard_count", "health_port", mode="before")
    @classmethod
    def _parse_default(cls, value: object, info: ValidationInfo) -> object:
        names = ("auto", "automatic") if info.field_name == "shard_count" else ("off",)
        return None if isinstance(value, str) and value.lower() in names else value

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _parse_shard_ids(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        ids: set[int] = set()
        for part in re.split(r"[\s,;]+", re.sub(r"\s*[-–]\s*", "-", value).strip("[] ,")):
            found = _SHARD_RANGE.fullmatch(part)
            span = found and range(int(found[1]), int(found[2] or found[1]) + 1)
            if not span:
                raise ValueError("must list shard numbers, such as 0,1,2 or 0-2")
            ids.update(span)
        return sorted(ids)

    @field_validator("log_level", mode="before")
    @classmethod
    def _to_upper_case(cls, value: object) -> object:
        return value.upper() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        if self.shard_ids and self.shard_count is None:
            raise ValueError("PELMAN_SHARD_IDS needs PELMAN_SHARD_COUNT. Set both or neither")
        if self.shard_ids and self.shard_count and max(self.shard_ids) >= self.shard_count:
            raise ValueError(
                f"PELMAN_SHARD_IDS names shard {max(self.shard_ids)}, but PELMAN_SHARD_COUNT is"
                f" {self.shard_count}, so shards run from 0 to {self.shard_count - 1}"
            )
        return self


def shard_of(guild_id: int, shard_count: int | None) -> int:
    """Returns which of the bot's connections Discord uses for a server."""
    return (guild_id >> 22) % (shard_count or 1)


def unwrapped(value: str) -> str:
    """Returns a value without the spaces and quotes around it."""
    return value.strip(_SPACES_AND_QUOTES)
