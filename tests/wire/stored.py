"""Reads the bot's database from outside, while it runs or after it has died."""

import sqlite3
from contextlib import closing

from bot.game.seats import Computer, Level, Person
from bot.game.state import Game
from bot.store import codec
from bot.store.games import StoredGame


def rows(path, sql, *parameters):
    # Read-only, so that a killed bot's log is left for the next bot to recover.
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        return db.execute(sql, parameters).fetchall()


def table_in(path, channel):
    """The id of the channel's newest open table, which is also its game's."""
    return rows(path, "SELECT max(id) FROM tables WHERE channel_id = ?", channel.id)[0][0]


def history(path, game_id):
    [(options, dealer)] = rows(
        path, "SELECT options, first_dealer FROM games WHERE id = ?", game_id
    )
    seats = rows(path, "SELECT user_id, level FROM seats WHERE game_id = ? ORDER BY seat", game_id)
    players = tuple(Computer(Level(level)) if level else Person(user, "") for user, level in seats)
    actions = rows(path, "SELECT action FROM actions WHERE game_id = ? ORDER BY step", game_id)
    start = Game.seated(codec.load_options(options), players, dealer)
    return StoredGame(0, start, tuple(action for (action,) in actions))


def latest(path, game_id):
    *_, game = history(path, game_id).replay()
    return game
