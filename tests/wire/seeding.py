"""Fills a database and its channels with games in progress, as a stopped bot leaves them."""

import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass, replace
from random import Random

from bot.game.actions import Flip
from bot.game.rules import apply
from bot.game.state import RULES_VERSION, Game
from bot.store import codec
from bot.store.schema import prepare
from tests.loopback import Channel, Message, Person
from tests.playing import dealt, flip_of, two_cards

# The bot reads each table for itself, so it gains nothing from their being dealt alike.
DIFFERENT_GAMES = 50


@dataclass(eq=False)
class Seeded:
    channel: Channel
    people: list[Person]
    game: Game

    def type(self, flip: Flip):
        """Types the move, and keeps `game` in step."""
        self.game = apply(self.game, flip)
        return self.people[flip.seat].type(self.channel, " ".join(map(str, flip.labels)))


def some_flip(game, rng):
    """One card or two. Pairs are taken only from a fairly full table, so the game never ends."""
    if game.open_card is not None:
        cards, rule = game.deal.cards, game.options.matching
        misses = [i for i in game.lying if not rule.matches(cards[i], cards[game.open_card])]
        return flip_of(game, rng.choice([i for i in misses if i != game.open_card]))
    if len(game.lying) > 40 and rng.random() < 0.1:
        return flip_of(game, *two_cards(game, True))
    mixed = replace(game, lying=tuple(rng.sample(game.lying, len(game.lying))))
    return flip_of(game, *two_cards(mixed, False)[: rng.choice((1, 2))])


def seed(server, path, *, tables, guilds, moves=20, **options):
    """Two-player games, `moves` typed moves in, whose turns last ten minutes."""
    world = server.world
    histories = [_history(number, moves, options) for number in range(min(tables, DIFFERENT_GAMES))]
    homes = [world.add_guild() for _ in range(guilds)]
    seeded = []
    prepare(path)
    with closing(sqlite3.connect(path)) as db, db:
        for number in range(tables):
            game, actions = histories[number % len(histories)]
            people = [server.person(seat.player.name) for seat in game.seats]
            seeded.append(Seeded(world.add_channel(homes[number % guilds]), people, game))
            board = Message(world.new_id(), seeded[-1].channel, world.bot, "A board")
            world.post(board)
            _store(db, seeded[-1], board, actions)
    return seeded


def _history(number, moves, options):
    rng, game = Random(number), dealt(seed=number, turn_seconds=600, **options)
    actions = [game.deal]
    for _ in range(moves):
        actions.append(some_flip(game, rng))
        game = apply(game, actions[-1])
    return game, [codec.dump_action(action) for action in actions]


def _store(db, table, board, actions):
    guild_id, game, now = table.channel.guild.id, table.game, time.time()
    table_id = db.execute(
        "INSERT INTO tables (guild_id, channel_id, opened_at, shown) VALUES (?, ?, ?, ?)",
        (guild_id, table.channel.id, now, game.step),
    ).lastrowid
    db.execute(
        "INSERT INTO messages (owner, owner_id, purpose, message_id) VALUES ('tables', ?, '', ?)",
        (table_id, board.id),
    )
    db.execute(
        "INSERT INTO games (id, guild_id, rules_version, options, first_dealer, started_at)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (table_id, guild_id, RULES_VERSION, codec.dump_options(game.options), game.dealer, now),
    )
    for seat, person in enumerate(table.people):
        db.execute("INSERT INTO seats VALUES (?, ?, ?, NULL)", (table_id, seat, person.id))
        name = person.user.name
        db.execute("INSERT INTO members VALUES (?, ?, ?, ?)", (guild_id, person.id, name, name))
    rows = [(table_id, step, action) for step, action in enumerate(actions, 1)]
    db.executemany("INSERT INTO actions VALUES (?, ?, ?)", rows)
