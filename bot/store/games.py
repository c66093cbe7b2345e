"""Games, each stored as its set-up and its actions."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace

from bot.game import flow
from bot.game.actions import Action, Deal
from bot.game.options import Options
from bot.game.powers import Act
from bot.game.rules import replay
from bot.game.seats import Computer, Level, Person
from bot.game.state import RULES_VERSION, Game
from bot.game.view import Phase
from bot.store import acts, codec, members, pair_history, puzzles
from bot.store.database import Database, Transaction

_ADD_ACTION = "INSERT INTO actions (game_id, step, action) VALUES (?, ?, ?)"

# Records a result, in the transaction of the action that ended a round or the game. It is given the
# game's id, the server's id, the game before and after the action, and the time.
Recorder = Callable[[Transaction, int, int, Game, Game, float], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class StoredGame:
    guild_id: int
    start: Game
    actions: tuple[str, ...]

    def replay(self) -> Iterator[Game]:
        """The game before its first deal, and then after each action."""
        return replay(self.start, map(codec.load_action, self.actions))


async def begin(db: Database, game_id: int, guild_id: int, game: Game, now: float) -> None:
    """Turns a table's lobby into `game`, which has just had its first deal."""
    async with db.transaction() as tx:
        await tx.execute("UPDATE tables SET lobby = NULL WHERE id = ?", (game_id,))
        await add(tx, game_id, guild_id, game, now)


async def add(tx: Transaction, game_id: int, guild_id: int, game: Game, now: float) -> None:
    """Stores a game that has just had its first deal."""
    players, options = [seat.player for seat in game.seats], codec.dump_options(game.options)
    await tx.execute(
        "INSERT INTO games (id, guild_id, rules_version, options, first_dealer, started_at)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (game_id, guild_id, game.rules_version, options, game.dealer, now),
    )
    await tx.executemany(
        "INSERT INTO seats (game_id, seat, user_id, level) VALUES (?, ?, ?, ?)",
        [
            (game_id, seat, *((p.id, None) if isinstance(p, Person) else (None, p.level)))
            for seat, p in enumerate(players)
        ],
    )
    await members.save(tx, guild_id, [p for p in players if isinstance(p, Person) and p.id])
    await _insert(tx, game_id, guild_id, game.deal, game.step)


async def append(
    db: Database,
    game_id: int,
    guild_id: int,
    before: Game,
    action: Action,
    after: Game,
    now: float,
    record: Recorder,
    act: Act | None = None,
) -> None:
    """Saves an action together with any result that it brings, so that each counts once.

    `act` is given if the action is a use of a power.
    """
    over = after.phase is Phase.OVER
    round_ended = after.rounds_finished > before.rounds_finished
    has_result = over or round_ended or flow.cuts_round_short(before, after)
    word_turn = pair_history.turn_of(before, after)
    first_card = after.deal.in_order and after.step == 2  # of a private board
    if not (has_result or first_card or word_turn or act or isinstance(action, Deal)):
        await db.write(_ADD_ACTION, (game_id, after.step, codec.dump_action(action)))
        return
    async with db.transaction() as tx:
        await _insert(tx, game_id, guild_id, action, after.step)
        if act:
            await acts.record(tx, acts.Subject(guild_id, "game", game_id), act)
        if word_turn:
            await pair_history.record(tx, game_id, guild_id, word_turn, now)
        if over:
            await tx.execute(
                "UPDATE games SET ended_at = ?, ending = ? WHERE id = ?",
                (now, after.ending and after.ending.name.lower(), game_id),
            )
        if has_result or first_card:
            await record(tx, game_id, guild_id, before, after, now)


async def options_of(db: Database, game_id: int, guild_id: int) -> Options | None:
    rows = await db.read(
        "SELECT options FROM games WHERE id = ? AND guild_id = ?", (game_id, guild_id)
    )
    return codec.load_options(rows[0][0]) if rows else None


async def load(db: Database, game_id: int, guild_id: int) -> StoredGame | None:
    start = await load_start(db, game_id, guild_id)
    if start is None:
        return None
    rows = await db.read("SELECT action FROM actions WHERE game_id = ? ORDER BY step", (game_id,))
    return StoredGame(guild_id, start, tuple(action for (action,) in rows))


async def load_start(db: Database, game_id: int, guild_id: int) -> Game | None:
    """The game before its first deal."""
    seats = await db.read(
        "SELECT rules_version, options, first_dealer, alias, level, user_id, coalesce(name, ''),"
        " coalesce(username, '') FROM games JOIN seats ON seats.game_id = id"
        " LEFT JOIN members USING (guild_id, user_id)"
        " LEFT JOIN forgotten_seats USING (game_id, seat)"
        " WHERE id = ? AND guild_id = ? ORDER BY seat",
        (game_id, guild_id),
    )
    if not seats:
        return None
    version, options, dealer = seats[0][:3]
    if version > RULES_VERSION:
        raise ValueError(f"game {game_id} was played under rules version {version}")
    players = tuple(
        Computer(Level(level)) if level else Person(user_id, name, username)
        for *_, level, user_id, name, username in seats
    )
    start = Game.seated(codec.load_options(options), players, dealer)
    for index, (_, _, _, alias, *_) in enumerate(seats):
        if alias is not None:
            start = start.with_seat(index, replace(start.seats[index], alias=alias))
    return replace(start, rules_version=version)


async def _insert(tx: Transaction, game_id: int, guild_id: int, action: Action, step: int) -> None:
    await tx.execute(_ADD_ACTION, (game_id, step, codec.dump_action(action)))
    if isinstance(action, Deal) and action.puzzle:
        await puzzles.use(tx, guild_id, action.puzzle)
