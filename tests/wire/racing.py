"""Playing a private board on the loopback Discord."""

import asyncio
import time
from random import Random

from bot.tables.verdict import REACTION_SECONDS
from tests.loopback import until
from tests.loopback.model import walk
from tests.races.memory import Player
from tests.races.racer import next_tap

PATIENCE_SECONDS = 60


class WireRacer:
    def __init__(self, person):
        self.become(person)

    def become(self, person):
        self.person, self.player, self.board = person, Player(Random(person.id)), None
        self._last, self._shown_at = None, 0

    async def open(self, interaction):
        """Takes the board that answers a command or a press of `Play`."""
        await interaction.answered(PATIENCE_SECONDS)
        await until(lambda: interaction.messages, PATIENCE_SECONDS)  # it may be a follow-up
        self.board = interaction.reply
        return self

    @property
    def playing(self):
        return "Rules" in self.board.labels

    @property
    def has_cards(self):
        """False already while the last pair is shown."""
        return self.playing and " 0 pairs left" not in self.board.text

    def choose(self):
        return next_tap(self.player, self.board.text, list(walk(self.board.components)))

    async def tap(self, custom_id=None):
        """Returns when the board has changed."""
        custom_id = custom_id or self.choose()
        if custom_id == self._last:  # so that it does not count as a double tap
            await asyncio.sleep(self._shown_at + 1.5 * REACTION_SECONDS - time.monotonic())
        self._last, edits = custom_id, self.board.edits
        await self.person.click(self.board, custom_id).answered(PATIENCE_SECONDS)
        await until(lambda: self.board.edits > edits, PATIENCE_SECONDS)
        self._shown_at = time.monotonic()

    async def finish(self):
        while self.has_cards:
            await self.tap()
        await until(lambda: not self.playing, PATIENCE_SECONDS)  # the last pair is shown first
