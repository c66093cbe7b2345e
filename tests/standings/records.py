"""Plays games straight into a database, for tests that need more history than clicks can give."""

from datetime import UTC, datetime
from random import Random

from bot.discord_ui.server_style import ServerStyle
from bot.game.dealing import shuffled
from bot.game.lobby import Lobby
from bot.game.options import Options
from bot.game.rules import apply
from bot.game.seats import Person
from bot.game.state import Game
from bot.standings.messages import summary
from bot.standings.rules.totals import Ranking, Totals
from bot.standings.store.leaderboards import Listing, entry_of
from bot.standings.store.results import record_standings
from bot.standings.store.totals import ALL_TIME
from bot.store import games, tables
from bot.store.tables import TableKey
from bot.text.catalogue import Words
from tests.playing import NAMES, flip_of, two_cards

GUILD = 7
NOW = datetime(2031, 4, 15, tzinfo=UTC).timestamp()
PEOPLE = [Person(100 + seat, name) for seat, name in enumerate(NAMES)]
ADA, BO, CY, DI = PEOPLE[:4]


class Sitting:
    """One game, saved as it goes. Seat 0 moves first, and the pack is `mini` unless given."""

    @classmethod
    async def begin(cls, db, *players, guild=GUILD, now=NOW, seed=0, puzzle=None, **options):
        self = cls()
        self.db, self.guild, self.now, self.rng = db, guild, now, Random(seed)
        options = Options().changed({"pack": "mini"} | options)
        self.id = (await tables.add(db, guild, 1, Lobby(options, ()), now)).id
        start = Game.seated(options, players, dealer=len(players) - 1)
        self.game = apply(start, shuffled(options, self.rng, puzzle))
        await games.begin(db, self.id, guild, self.game, now)
        await tables.remove(db, self.id)
        return self

    async def do(self, action):
        before, self.game = self.game, apply(self.game, action)
        await games.append(
            self.db, self.id, self.guild, before, action, self.game, self.now, record_standings
        )
        return self

    async def deal(self):
        return await self.do(shuffled(self.game.options, self.rng))

    async def play(self, turns):
        """A `+` is a match and a `-` a miss."""
        for turn in turns:
            await self.do(flip_of(self.game, *two_cards(self.game, turn == "+")))
        return self

    async def warm_up(self):
        """Three misses each, which make a game long enough to count."""
        return await self.play("---" * len(self.game.seats))

    async def clear(self):
        return await self.play("+" * (len(self.game.lying) // 2))

    async def summary(self, pictures=False, **added):
        manner = ServerStyle(Words(), "classic", tidy=True, ping=True)
        view = self.game.view()
        key = TableKey(self.id, self.guild, None)
        return await summary.summary(self.db, manner, key, view, pictures, **added)

    async def details(self, words=None):
        return "\n".join(await self.details_messages(words or Words()))

    async def details_messages(self, words):
        view = await summary.final_view(self.db, self.guild, self.id)
        return await summary.details(self.db, words, self.guild, self.id, view)


async def beat(db, winner, *losers, **details):
    """A game that counts, in which `winner` takes all 8 points."""
    sitting = await Sitting.begin(db, winner, *losers, **details)
    await sitting.warm_up()
    return await sitting.clear()


async def totals_of(db, person, guild=GUILD, period=ALL_TIME):
    entry = await entry_of(db, Listing(guild, Ranking.POINTS, period), person.id)
    return entry.totals if entry else Totals()


async def dump(db):
    """Every row of every table that is about servers and members."""
    names = await db.read(
        "SELECT name FROM sqlite_master WHERE type = 'table'"
        " AND name NOT IN ('sqlite_sequence', 'outages', 'rebuild')"
    )
    return {name: await db.read(f"SELECT * FROM {name}") for (name,) in names}
