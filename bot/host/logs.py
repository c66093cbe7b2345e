"""Logging, with the token and the proxy's password taken out of everything that is written."""

import logging
import sys
import threading
from types import TracebackType

from bot.settings import Settings


class Redacting(logging.Formatter):
    """Removes secrets from the formatted text, so arguments and tracebacks are covered too."""

    def __init__(self, token: str, proxy: str | None = None) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        login = (proxy or "").partition("://")[2].rpartition("@")[0]
        self._replacements = {token: "[token]", login and f"{login}@": ""}

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret, shown in self._replacements.items():
            text = text.replace(secret, shown) if secret else text
        return text


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(settings.token.get_secret_value(), settings.proxy))
    level = logging.getLevelNamesMapping()[settings.log_level]
    # At DEBUG the libraries would write out people's messages and the cards that lie face down.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler], force=True)
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(level)
    # Their routine lines would hide the one line of a failed start.
    for name in ("discord.client", "discord.ext.commands.bot"):
        logging.getLogger(name).setLevel(max(level, logging.ERROR))

    # These three would skip the handler, and write directly to standard error.
    logging.captureWarnings(True)
    sys.excepthook = _log_uncaught
    threading.excepthook = lambda hook: _log_uncaught(
        hook.exc_type, hook.exc_value, hook.exc_traceback
    )


def _log_uncaught(_: object, error: BaseException | None, __: TracebackType | None) -> None:
    logging.getLogger(__name__).critical("Unexpected error", exc_info=error)
