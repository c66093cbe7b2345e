"""Chooses the proxy that the usual variables name. discord.py does not read them."""

from collections.abc import Mapping
from urllib.parse import urlsplit

from bot.host.problems import Problem

NAMES = ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY")


def proxy_for(url: str, variables: Mapping[str, str]) -> str | None:
    """Returns the proxy's address, if requests to `url` have one. `variables` has `NAMES`."""
    target = urlsplit(url)
    own_name = f"{target.scheme.upper()}_PROXY"
    if not (proxy := variables.get(own_name) or variables.get("ALL_PROXY")):
        return None
    from urllib import request  # here, because it is slow to import and seldom needed

    host, exceptions = target.netloc.rpartition("@")[2], {"no": variables.get("NO_PROXY", "")}
    if request.proxy_bypass_environment(host, exceptions):  # type: ignore[attr-defined]
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def checked_address(proxy: str) -> str:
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
