"""The show's rebuses: the collection, which a server may have next, and judging an answer."""

import tomllib
from functools import cache
from importlib.resources import files

from bot.game.answers import is_right
from bot.game.puzzle import Puzzle
from bot.store.database import Database, Transaction

FEWEST_CANDIDATES = 20

_USED = "SELECT puzzle_id FROM used_puzzles WHERE guild_id = ?"


@cache
def puzzles() -> tuple[Puzzle, ...]:
    source = (files("assets") / "rebus" / "puzzles.toml").read_text(encoding="utf-8")
    return tuple(
        Puzzle(key, tuple(entry["answers"]), tuple(entry["clue"].split()))
        for key, entry in tomllib.loads(source).items()
    )


def is_solved_by(puzzle: Puzzle, text: str) -> bool:
    """Call it in a thread. The dictionary is large and seldom needed, so it is read each time."""
    dictionary = files("assets") / "rebus" / "cmudict" / "cmudict.dict"
    known = (answer for each in puzzles() for answer in each.answers)
    return is_right(puzzle, text, dictionary.read_text(encoding="ascii"), known)


async def unused(db: Database, guild_id: int) -> list[Puzzle]:
    """The puzzles that may come next. Used ones are added if the next could be predicted."""
    used = {puzzle_id for (puzzle_id,) in await db.read(_USED, (guild_id,))}
    unused_first = sorted(puzzles(), key=lambda puzzle: puzzle.id in used)
    count = sum(puzzle.id not in used for puzzle in unused_first)
    return unused_first[: max(count, FEWEST_CANDIDATES)]


async def use(tx: Transaction, guild_id: int, puzzle: Puzzle) -> None:
    """Marks a puzzle as used. If too few would be left, others become unused again at random."""
    await tx.execute("INSERT OR IGNORE INTO used_puzzles VALUES (?, ?)", (guild_id, puzzle.id))
    others_kept = len(puzzles()) - FEWEST_CANDIDATES - 1
    await tx.execute(
        "DELETE FROM used_puzzles WHERE guild_id = ?1 AND puzzle_id IN"
        " (SELECT puzzle_id FROM used_puzzles WHERE guild_id = ?1 AND puzzle_id != ?2"
        " ORDER BY random() LIMIT -1 OFFSET ?3)",
        (guild_id, puzzle.id, others_kept),
    )
