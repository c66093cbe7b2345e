"""The source and the English catalogues name the same keys."""

import ast
from functools import cache
from pathlib import Path

import pytest

from bot.discord_ui.board.compose import NoPictures
from bot.game.cards import PICTURES, Rank, Suit
from bot.game.layouts import Layout
from bot.game.lobby import Closing
from bot.game.matching import Matching
from bot.game.options import IN_ROWS, Board, Options, Ties
from bot.game.packs import Pack
from bot.game.powers import Power
from bot.game.presets import PRESETS
from bot.game.seats import Exit, Level
from bot.game.view import Ending, Event
from bot.records.export import sheets
from bot.standings.rules.counting import Verdict
from bot.standings.store.rankings import RANKINGS, Competition
from bot.text.option_words import SWITCHES
from bot.uploads import pictures
from bot.uploads.word_lists import Skip
from tests.languages.proofreading import english, placeholders

ROOT = Path(__file__).parents[2]


def names(members):
    return [member.name.lower() for member in members]


# Keys that the source computes. Commands are in `test_commands.py`.
FAMILIES = {
    "act.{}": set(Power) - {Power.ERASE, Power.CHOOSE_BOARD},
    "board.text.{}": NoPictures,
    "button.{}": IN_ROWS,
    "export.sheet.{}": [sheet.name for sheet in sheets()],
    "layout.{}": Layout,
    "leaderboard.button.{}": ["previous", "next"],
    "leaderboard.how.{}": RANKINGS,
    "leaderboard.title.{}": RANKINGS,
    "level.{}": Level,
    "list.skip.{}": Skip,
    "lobby.closed.{}": Closing,
    "matching.{}": Matching,
    "news.{}": names(Event),
    "option.{}": Options().values().keys() - {"drawing", "thread", *SWITCHES},
    "option.board.{}": Board,
    "pack.{}": Pack,
    "party.ending.{}": ["unanswered", "interrupted", "channel_lost"],
    "party.headline.{}": [
        f"{kind}{wording}"
        for kind in (
            *("alone", "alone_missed", "both", "all"),
            *("one", "two", "few", "some", "most", "nobody"),
        )
        for wording in (1, 2, 3)
    ],
    "permission.{}": [
        "view_channel", "send_messages", "send_messages_in_threads", "create_public_threads",
    ],
    "picture.{}": PICTURES,
    "pictures.skip.{}": pictures.Skip,
    "preset.{}": PRESETS,
    "preset.{}.about": PRESETS,
    "rank.{}": names(rank for rank in Rank if not rank.isdigit()),
    "rules.{}": Ties,
    "stats.competition.{}": Competition,
    "suit.{}": names(Suit),
    "summary.exit.{}": names(Exit),
    "summary.no_winner.{}": names(Ending),
    "summary.verdict.{}": set(Verdict) - {Verdict.COUNTS},
}  # fmt: skip
COMPUTED = {shape.format(member) for shape, members in FAMILIES.items() for member in members}
COMPUTED |= {"refused.disk_full", "refused.database_locked", "refused.database_failed"}
COMPUTED |= {"refused.database_damaged", "refused.unknown_message"}


@cache
def source():
    paths = [*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]
    return tuple(ast.parse(path.read_text("utf-8")) for path in paths)


def nodes(trees, kind):
    return (node for tree in trees for node in ast.walk(tree) if isinstance(node, kind))


def shapes(node):
    """The keys that an expression may give, with `{}` for each computed part."""
    match node:
        case ast.Constant(str(key)):
            return [key]
        case ast.IfExp():
            return shapes(node.body) + shapes(node.orelse)
        case ast.JoinedStr(parts):
            return ["".join(p.value if isinstance(p, ast.Constant) else "{}" for p in parts)]
    return []


def lookups(trees):
    """Each key looked up, and the names of the details given with it; `None` stands for `**`."""
    for call in nodes(trees, ast.Call):
        called = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        if called in ("words", "Refused", "RefusedList") and call.args:
            for key in shapes(call.args[0]):
                prefix = "" if called == "words" else "refused."
                yield prefix + key, {keyword.arg for keyword in call.keywords}


def mistakes(trees):
    for shape, details in lookups(trees):
        if shape.startswith(("command.", "{}")):
            continue
        keys = [shape.format(member) for member in FAMILIES.get(shape, ())] or [shape]
        for key in keys:
            if (forms := english().get(key)) is None:
                yield f"{key}: no such entry"
            elif None not in details:
                if not placeholders("".join(forms)) <= details:
                    yield f"{key}: a placeholder is not filled"
                if ("count" in details) != isinstance(forms, tuple):
                    yield f"{key}: a count and a plural go together"


def unused(trees):
    spelt = {node.value for node in nodes(trees, ast.Constant)}
    used = spelt | COMPUTED | {key for key, _ in lookups(trees)}
    return {key for key in english().keys() - used if not key.startswith("command.")}


def test_every_key_in_the_source_has_an_entry_that_fits_it():
    assert list(mistakes(source())) == []
    assert COMPUTED - english().keys() == set()


def test_every_entry_is_used():
    assert unused(source()) == set()
    assert FAMILIES.keys() - {shape for shape, _ in lookups(source())} == set()


@pytest.mark.parametrize(
    ("code", "mistake"),
    [
        ('ask.words("card.jester")', "card.jester: no such entry"),
        ('Refused("stale" if late else "early")', "refused.early: no such entry"),
        ('words(f"season.{name}")', "season.{}: no such entry"),
        ('words("board.round", round=1)', "board.round: a placeholder is not filled"),
        ('words("card.joker", count=2)', "card.joker: a count and a plural go together"),
    ],
)
def test_a_planted_mistake_is_found(code, mistake):
    assert list(mistakes([ast.parse(code)])) == [mistake]


def test_an_entry_that_the_source_drops_is_found():
    dropped = unused([ast.parse('words("card.joker")')])
    assert "card.suited" in dropped
    assert "card.joker" not in dropped
