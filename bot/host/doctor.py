"""`pelman doctor`: checks what a start needs. It changes no game, and may run beside the bot."""

import errno
import os
from importlib.resources import files
from pathlib import Path
from random import Random
from tempfile import TemporaryFile

from bot.game.dealing import shuffled
from bot.game.options import Options
from bot.game.view import View
from bot.host import database_file
from bot.host.application import look_up
from bot.host.channel_check import check_channel
from bot.host.finding import Finding
from bot.host.problems import Problem, unwritable
from bot.render.board import draw_board
from bot.settings import Settings
from bot.store.puzzles import puzzles
from bot.store.schema import UnusableDatabase, migrations, require_recent_sqlite
from bot.text.catalogue import ENGLISH, LANGUAGES, catalogues


async def examine(settings: Settings, channel_id: int | None = None) -> list[Finding]:
    """With `channel_id`, it also shows a test board in that channel."""
    findings = [_database(settings.database.absolute()), _assets()]
    if warning := database_file.wal_bug_warning():
        findings.append(Finding("warn", "sqlite", warning))
    return [*findings, *await _discord(settings, channel_id)]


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


async def _discord(settings: Settings, channel_id: int | None) -> list[Finding]:
    try:
        application = await look_up(settings)
    except Problem as problem:
        return [Finding("FAIL", "token", str(problem))]
    logins = application.logins
    findings = [
        Finding("ok", "token", f"It is {application.name}'s."),
        Finding("ok", "intent", "Message Content is on, so typed moves work.")
        if application.message_content
        else Finding("warn", "intent", application.intent_advice),
        Finding(
            "warn" if logins.wait(settings.shard_count or application.shard_count) else "ok",
            "logins",
            f"{logins.remaining} of today's {logins.total} are left.",
        ),
    ]
    if application.has_endpoint:
        findings.append(Finding("FAIL", "commands", application.endpoint_advice))
    if channel_id is not None:
        findings += await check_channel(settings, channel_id)
    return [*findings, Finding("ok", "invite", application.invite_link)]
