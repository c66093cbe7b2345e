"""The `pelman` program. Each command imports what it needs, to keep the others quick and small."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from importlib.util import find_spec
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from bot.host.environment import load_settings, require_token
from bot.host.logs import start_logging
from bot.host.problems import Problem
from bot.host.signals import interrupt_on_signal, run_until_stopped
from bot.store.schema import UnusableDatabase

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    # Typer's own tracebacks would skip the log, which removes the token.
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"Pelman {version('pelman')}")
        raise typer.Exit


@app.callback()
def main(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Pelmanism for Discord. Settings come from the environment, or from .env in this folder."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a bot's name may be outside the code page


@app.command()
def run(
    new_application: Annotated[
        bool,
        typer.Option("--new-application", help="Give the database to this token's bot, once."),
    ] = False,
) -> None:
    """Run the bot on Discord."""
    with _reported():
        settings = load_settings()
        require_token(settings)
        start_logging(settings)
        from bot.host import running

        start = partial(running.run, settings, new_application=new_application)
        run_until_stopped(start, running.new_event_loop)


@app.command()
def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    delay: Annotated[
        int,
        typer.Option(
            min=0,
            max=1000,
            metavar="MS",
            help="Delay everything between the bot and Discord, each way.",
        ),
    ] = 0,
) -> None:
    """Play in the browser, with no token and no network."""
    with _reported():
        if not find_spec("simcord"):
            raise Problem(
                "The demo needs an extra. In Pelman's source folder, run: uv tool install '.[demo]'"
            )
        from bot.demo.serving import serve

        run_until_stopped(partial(serve, port, browser=browser, delay=delay / 1000))


@app.command()
def doctor(
    channel: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Also post boards there, and wait a minute for taps."),
    ] = None,
) -> None:
    """Check the set-up, and show the invite link."""
    with _reported():
        settings = load_settings()
        start_logging(settings.model_copy(update={"log_level": "ERROR"}))
        from bot.host.channel_check import parse_channel
        from bot.host.doctor import examine
        from bot.host.findings import Finding

        verdicts = set()

        def report(finding: Finding) -> None:
            typer.echo(finding)
            verdicts.add(finding.verdict)

        asyncio.run(examine(settings, report, None if channel is None else parse_channel(channel)))
    if "FAIL" in verdicts:
        raise typer.Exit(1)


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="Where to put the copy.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite FILE.")] = False,
) -> None:
    """Copy the database to FILE. The bot may keep running."""
    interrupt_on_signal()
    with _reported():
        from bot.host.backup import back_up

        database = load_settings().database
        back_up(database, file, replace=replace)
    typer.echo(f"Copied {database} to {file}.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A copy that `pelman backup` made.")],
    own_shards: Annotated[
        bool, typer.Option("--own-shards", help="Take only the servers on PELMAN_SHARD_IDS.")
    ] = False,
) -> None:
    """Replace the database with FILE, and keep the old one. Stop the bot first."""
    interrupt_on_signal()
    with _reported():
        from bot.host import restore

        settings = load_settings()
        keep = restore.on_own_shards(settings) if own_shards else None
        replaced = restore.restore(settings.database, file, keep=keep)
    typer.echo(f"Restored {settings.database} from {file}.")
    if replaced:
        typer.echo(f"The earlier database is in {replaced}. Delete it when you no longer need it.")


@app.command()
def forget(
    user_id: Annotated[int, typer.Argument(min=1, max=2**63 - 1, help="Their Discord user id.")],
) -> None:
    """Delete a person's data in every server. The bot may keep running."""
    interrupt_on_signal()
    with _reported():
        from bot.host.forget import forget_everywhere

        typer.echo(forget_everywhere(load_settings().database, user_id))


@app.command()
def pack(
    file: Annotated[Path, typer.Argument(help="A word list, as text, CSV or a workbook.")],
    front: Annotated[int | None, typer.Option(min=1, help="The column of the fronts.")] = None,
    back: Annotated[int | None, typer.Option(min=1, help="The column of the backs.")] = None,
    separator: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="What stands between the sides, such as = or tab."),
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="Such as utf-8 or cp1252.")
    ] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="Of a workbook.")] = None,
    header: Annotated[
        bool | None, typer.Option("--header/--no-header", help="The first line names the columns.")
    ] = None,
) -> None:
    """Print the pairs of a word list as the bot would read them."""
    with _reported():
        from bot.host.word_list import read_list
        from bot.uploads.word_lists import Choices

        pairs, notes = read_list(file, Choices(front, back, separator, encoding, sheet, header))
    typer.echo("\n".join(pairs).encode())  # UTF-8, even where the system's code page is not
    typer.echo("\n".join(notes), err=True)


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except (Problem, UnusableDatabase) as problem:
        typer.echo(problem, err=True)
        raise typer.Exit(1) from None
