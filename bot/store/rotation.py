"""Gives a server each rebus once before it repeats any."""

from bot.game.puzzle import Puzzle
from bot.store.database import Database, Transaction
from bot.store.puzzles import puzzles

_USED = "SELECT puzzle_id FROM used_puzzles WHERE guild_id = ?"


async def unused(db: Database, guild_id: int) -> list[Puzzle]:
    used = {puzzle_id for (puzzle_id,) in await db.read(_USED, (guild_id,))}
    return [puzzle for puzzle in puzzles() if puzzle.id not in used] or list(puzzles())


async def use(tx: Transaction, guild_id: int, puzzle: Puzzle) -> None:
    used = {puzzle_id for (puzzle_id,) in await tx.execute_fetchall(_USED, (guild_id,))}
    if all(known.id in used for known in puzzles()):
        await tx.execute("DELETE FROM used_puzzles WHERE guild_id = ?", (guild_id,))
    await tx.execute("INSERT OR IGNORE INTO used_puzzles VALUES (?, ?)", (guild_id, puzzle.id))
