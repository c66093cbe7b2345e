"""Asks Discord about the bot's application. The answers decide how the client is built."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.discord_ui.permissions import USED
from bot.host.backoff import Logins
from bot.host.environment import PORTAL, require_token
from bot.host.problems import Problem, Unreachable
from bot.settings import Settings

_WAIT_SECONDS = 30

REJECTED = (
    f"Discord rejected DISCORD_TOKEN. Open your application at {PORTAL}, choose Reset Token on its"
    " Bot page and use that token (not the client secret or the public key)."
)


@dataclass(frozen=True)
class Application:
    id: int
    name: str
    message_content: bool
    has_endpoint: bool  # if so, Discord sends commands and clicks there and not to the gateway
    shard_count: int  # as Discord recommends
    logins: Logins

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.id, permissions=USED)

    @property
    def intent_advice(self) -> str:
        return (
            "The Message Content intent is off, so a bare b7 flips nothing. The board's buttons,"
            f" /pelman flip and mentions still work. Turn it on at {PORTAL}/{self.id}/bot under"
            " Privileged Gateway Intents, and restart Pelman."
        )

    @property
    def endpoint_advice(self) -> str:
        return (
            "Commands and buttons cannot reach Pelman. Clear the Interactions Endpoint URL at"
            f" {PORTAL}/{self.id}/information."
        )


async def look_up(settings: Settings, trace: aiohttp.TraceConfig | None = None) -> Application:
    """Points discord.py at the API and the gateway. This uses none of the day's logins."""
    with explained(settings):
        try:
            async with (
                asyncio.timeout(_WAIT_SECONDS),
                api_client(settings, http_trace=trace) as client,
            ):
                shards, gateway_url, limit = await client.http.get_bot_gateway()
        except (TypeError, KeyError) as error:
            raise Problem(
                f"{_host(settings)} does not answer as Discord does. Check PELMAN_API_URL."
            ) from error
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url or gateway_url)
    info, flags = client.application, client.application_flags
    assert info is not None
    return Application(
        info.id,
        info.name,
        flags.gateway_message_content or flags.gateway_message_content_limited,
        bool(info.interactions_endpoint_url),
        shards,
        Logins(limit["total"], limit["remaining"], limit["reset_after"] / 1000),
    )


@asynccontextmanager
async def api_client(settings: Settings, **options: Any) -> AsyncIterator[discord.Client]:
    """Gives a client that can make requests, and is not connected to the gateway."""
    token = require_token(settings)
    Route.BASE = settings.api_url
    intents = discord.Intents(guilds=True)
    async with discord.Client(intents=intents, proxy=settings.proxy, **options) as client:
        await client.login(token)
        yield client


@contextmanager
def explained(settings: Settings) -> Iterator[None]:
    """Turns a failure to log in into a `Problem`, which is `Unreachable` if waiting may help."""
    host = _host(settings)
    if settings.proxy:
        host += f" through the proxy at {_proxy_address(settings.proxy)}"
    try:
        yield
    except discord.LoginFailure as error:
        raise Problem(REJECTED) from error
    except (discord.HTTPException, discord.GatewayNotFound) as error:
        status = getattr(error.__cause__ or error, "status", 500)
        cause = f"{host} answered with {status}"
        if status >= 500 or status == 429:
            raise Unreachable(cause) from error
        raise Problem(f"{cause}. Check PELMAN_API_URL, and any proxy or firewall.") from error
    except aiohttp.ClientHttpProxyError as error:
        cause = f"Cannot reach {host} (the proxy answered with {error.status})"
        if error.status >= 500 or error.status == 429:
            raise Unreachable(cause) from error
        raise Problem(f"{cause}. Check the user and password in HTTPS_PROXY.") from error
    except aiohttp.ClientConnectorCertificateError as error:
        raise Unreachable(
            f"Cannot reach {host} (its certificate is refused, as happens while this machine's"
            " clock is wrong)"
        ) from error
    except (aiohttp.ClientError, ConnectionError, TimeoutError) as error:
        cause = getattr(error, "strerror", None) or type(error).__name__
        raise Unreachable(f"Cannot reach {host} ({cause})") from error


def _host(settings: Settings) -> str:
    """Returns the API's host, without the password that a proxy's address may hold."""
    return urlsplit(settings.api_url).netloc.rpartition("@")[2]


def _proxy_address(proxy: str) -> str:
    """Returns the proxy's host and port, without its password, or refuses one that cannot work."""
    try:
        parts = urlsplit(proxy)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts.netloc.rpartition("@")[2]
    except ValueError:  # the port is not a number
        pass
    raise Problem(
        "HTTPS_PROXY, HTTP_PROXY or ALL_PROXY names a proxy that Pelman cannot use. Give an HTTP"
        " proxy as http://user:password@host:port (SOCKS does not work), or set NO_PROXY=* to"
        " connect directly."
    )
