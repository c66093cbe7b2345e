"""A tournament on a running bot: what its people do, and what they see."""

import asyncio

from bot.game.rules import apply
from tests.playing import flip_of, two_cards
from tests.wire import stored
from tests.wire.sitting import PATIENCE_SECONDS, until


class GamesNight:
    def __init__(self, server, bot, channel, people=4):
        self.server, self.bot, self.channel = server, bot, channel
        self.organiser = server.person("Organiser", "manage_messages")
        self.people = {}
        for number in range(people):
            person = server.person(f"Player {number + 1}")
            self.people[person.id] = person

    @property
    def messages(self):
        """The tournament's public messages. There should be one."""
        return self.channel.bot_messages

    @property
    def calls(self):
        messages = (each for thread in self.channel.threads for each in thread.bot_messages)
        return [each for each in messages if each.text.startswith("🏆 **Round")]

    async def says(self, text):
        return await until(lambda: next((m for m in self.messages if text in m.text), None))

    async def open(self, **options):
        asked = self.organiser.slash(self.channel, "pelman tournament", **options)
        await asked.answered(PATIENCE_SECONDS)

    async def join(self):
        message = await until(lambda: self.channel.message_with("Join"))
        taps = [person.click(message, "Join") for person in self.people.values()]
        await asyncio.gather(*(tap.answered(PATIENCE_SECONDS) for tap in taps))

    async def press_begin(self):
        tap = self.organiser.click(self.channel.message_with("Begin"), "Begin")
        return await tap.answered(PATIENCE_SECONDS)

    async def begin(self, **options):
        await self.open(**options)
        await self.join()
        await self.press_begin()

    def playing(self):
        """The threads that show a board."""
        return [thread for thread in self.channel.threads if thread.message_with("More")]

    async def tables(self, count):
        await until(lambda: len(self.playing()) == count)
        return self.playing()

    def game_in(self, thread):
        return stored.latest(self.bot.database, stored.table_in(self.bot.database, thread))

    def script(self, thread, misses=0):
        """The moves that finish a table's game, each with its player: some misses, then pairs."""
        game = self.game_in(thread)
        while not game.ending:
            flip = flip_of(game, *two_cards(game, misses <= 0))
            yield self.people[game.seats[flip.seat].user_id], flip.labels
            game, misses = apply(game, flip), misses - 1

    async def forfeit(self, thread):
        """The fastest end to a game: all but the first seat leave it. Returns the winner."""
        winner, *others = (self.people[seat.user_id] for seat in self.game_in(thread).seats)
        for person in others:
            await person.slash(thread, "pelman leave").answered(PATIENCE_SECONDS)
        return winner

    def rows(self, sql):
        """Of this server, whose id fills the `?`."""
        return stored.rows(self.bot.database, sql, self.channel.guild.id)
