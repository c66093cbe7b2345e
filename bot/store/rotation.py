"""Chooses a server's rebuses so that few are repeated, and nobody can predict the next."""

from bot.game.puzzle import Puzzle
from bot.store.database import Database, Transaction
from bot.store.puzzles import puzzles

FEWEST_CANDIDATES = 20

_USED = "SELECT puzzle_id FROM used_puzzles WHERE guild_id = ?"


async def unused(db: Database, guild_id: int) -> list[Puzzle]:
    """The puzzles that may come next: the unused ones, and used ones if those are too few."""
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
