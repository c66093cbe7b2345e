"""`pelman doctor`: checks what a start needs. It changes no game, and may run beside the bot."""

import errno
import os
import sqlite3
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path
from random import Random
from tempfile import TemporaryFile

import aiohttp

from bot.discord_ui.connection import clock
from bot.game.dealing import shuffled
from bot.game.options import Options
from bot.game.view import View
from bot.host import database_file, ownership
from bot.host.application import look_up
from bot.host.channel_check import check_channel
from bot.host.clock_watch import clock_fault
from bot.host.findings import Finding, Report
from bot.host.problems import Problem, unwritable
from bot.records import usage
from bot.render.table_picture import draw_board
from bot.settings import Settings
from bot.store.puzzles import puzzles
from bot.store.schema import (
    UnusableDatabase,
    inspect,
    migrations,
    read_only_uri,
    require_recent_sqlite,
)
from bot.text.catalogue import ENGLISH, LANGUAGES, catalogues

_WEEK_SECONDS = 7 * 86400


async def examine(settings: Settings, report: Report, channel_id: int | None = None) -> None:
    """With `channel_id`, it also shows test boards in that channel."""
    path = settings.database.absolute()
    report(database := _database(path))
    report(_assets())
    await _discord(settings, report, channel_id)  # first, because it corrects the clock
    if database.verdict == "ok" and path.exists():
        report(_usage(path))


def _database(path: Path) -> Finding:
    try:
        require_recent_sqlite()
        folder = next(parent for parent in path.parents if parent.exists())
        TemporaryFile(dir=folder).close()
        if not path.exists():
            return Finding("ok", "database", f"{path} will be made at the first start.")
        version = database_file.check(path, every_page=True)
        if not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, f"{path.name} is read-only")
    except OSError as error:
        return Finding("FAIL", "database", str(unwritable(path.parent, error)))
    except (Problem, UnusableDatabase) as error:
        return Finding("FAIL", "database", str(error))
    upgrade = " The next start will upgrade it." if version < len(migrations()) else ""
    return Finding("ok", "database", f"{path} is sound.{upgrade}")


def _assets() -> Finding:
    try:
        spread = shuffled(Options(), Random()).spread
        draw_board(View.undealt(Options(), spread))  # opens the typeface and the pack's pictures
        languages = [language for language in LANGUAGES if list(catalogues(language))]
        if ENGLISH not in languages:
            raise FileNotFoundError("the English messages are missing")
        clues = [token for puzzle in puzzles() for token in puzzle.clue]
        for name in {token[1:] for token in clues if token.startswith(":")}:
            (files("assets") / "rebus" / "pictures" / f"{name}.png").read_bytes()
    except Exception as error:  # each library raises its own, and the fix is the same
        return Finding("FAIL", "assets", f"A file is missing or damaged ({error}). Install again.")
    return Finding(
        "ok", "assets", f"Cards, {len(puzzles())} puzzles and messages in {', '.join(languages)}."
    )


def _usage(path: Path) -> Finding:
    if inspect(path, every_page=False) < len(migrations()):
        return Finding("ok", "games", "They can be counted once the database has been upgraded.")
    with closing(sqlite3.connect(read_only_uri(path), uri=True)) as file:
        people, games = usage.since(file, clock.now() - _WEEK_SECONDS)
    if not (total := games.total()):
        return Finding("ok", "games", "Nobody has played in the last seven days.")
    who = "1 person" if people == 1 else f"{people:,} people"
    what = "1 game" if total == 1 else f"{total:,} games"
    kinds = ", ".join(f"{kind} {count:,}" for kind, count in games.most_common())
    return Finding("ok", "games", f"{who} played {what} in the last seven days ({kinds}).")


async def _discord(settings: Settings, report: Report, channel_id: int | None) -> None:
    try:
        application = await look_up(settings, clock.follow_discord(aiohttp.TraceConfig()))
        with suppress(UnusableDatabase):  # that has been reported
            await ownership.require_own(settings, application)
    except Problem as problem:
        report(Finding("FAIL", "token", str(problem)))
        return
    report(Finding("ok", "token", f"It is {application.name}'s."))
    if application.message_content:
        report(Finding("ok", "intent", "Message Content is on, so typed moves work."))
    else:
        report(Finding("warn", "intent", application.intent_advice))
    logins = application.logins
    few = logins.wait(settings.shard_count or application.shard_count)
    left = f"{logins.remaining} of today's {logins.total} are left."
    report(Finding("warn" if few else "ok", "logins", left))
    if fault := clock_fault():
        report(Finding("warn", "clock", f"{fault}. Turn on time sync."))
    if application.has_endpoint:
        report(Finding("FAIL", "commands", application.endpoint_advice))
    if channel_id is not None:
        await check_channel(settings, application, channel_id, report)
    report(Finding("ok", "invite", application.invite_link))
