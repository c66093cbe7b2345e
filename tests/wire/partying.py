"""A party on the loopback Discord, and a soak of several: kills, refusals and deletions."""

import asyncio
import re
from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

from bot.host.backoff import Starts
from bot.standings.store.rankings import PARTY_WIN
from tests.loopback import until
from tests.wire import stored
from tests.wire.random_play.audit import PATIENCE_SECONDS
from tests.wire.random_play.members import action_of, usable
from tests.wire.random_play.mishaps import Mishaps

_SECONDS_BETWEEN_KILLS = 20


class WireParty:
    """A server of its own, with one channel and so many people."""

    def __init__(self, server, people):
        self.channel = server.world.add_channel(server.world.add_guild())
        self.people = [server.person(f"Guest {number}") for number in range(people)]
        self.host = server.person("Host", "manage_messages")

    @property
    def board(self):
        return self.channel.message_with("My score")

    @property
    def asking(self):
        return self._starts_with("❓")

    @property
    def cards(self):
        """The ids of those that are face down."""
        cards = (each for each in usable(self.board) if action_of(each) == "party_card")
        return [each["custom_id"] for each in cards if "emoji" not in each]

    async def start(self, **options):
        self.host.slash(self.channel, "pelman party", **options)
        await until(lambda: self.channel.message_with("Start"), PATIENCE_SECONDS)
        self.host.click(self.channel.message_with("Start"), "Start")

    async def stop(self):
        await self.host.slash(self.channel, "pelman stop").answered(PATIENCE_SECONDS)

    async def question(self):
        await self._until(lambda: self.asking)

    async def pair(self):
        """Waits until no question is open."""
        await self._until(lambda: not self.asking)

    def _starts_with(self, mark):
        return (board := self.board) is not None and board.text.startswith(mark)

    async def _until(self, condition):
        """It looks seldom, because a hundred parties may be looking."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():
                await asyncio.sleep(0.1)


class Regulars(WireParty):
    """They start one party after another, tap at random, chat, and now and then lose a channel."""

    def __init__(self, server, rng):
        super().__init__(server, 6)
        self.used_channels = [self.channel]
        self.answered = defaultdict(set)  # the questions in which each tapped, by party and user
        self._server, self._rng = server, rng

    @property
    def channels(self):
        return [self.channel]

    async def play(self):
        while True:
            await asyncio.sleep(self._rng.uniform(0, 0.5))
            if self._server.gateway.shards:
                with suppress(LookupError):  # the button has just gone
                    self._act(self._rng.choice(self.people), self._rng.random())

    def _act(self, person, chance):
        world = self._server.world
        if chance < 0.002:
            world.delete_channel(self.channel)
            self.channel = world.add_channel(self.channel.guild)
            self.used_channels.append(self.channel)
        elif chance < 0.1:
            person.type(self.channel, "chat")
        elif invitation := self.channel.message_with("Start"):
            self.host.click(invitation, "Start")
        elif self.board:
            hinted = re.findall(r"\*\*(\w\d)\*\*", self.board.text.partition("💡")[2])
            cards = [card for card in self.cards if card[-2:] in hinted] or self.cards
            if cards and (hinted or chance < 0.3):
                card = self._rng.choice(cards)
                person.click(self.board, card)
                _, _, party_id, question, _ = card.split(":")
                self.answered[int(party_id), person.id].add(question)
        elif chance < 0.3:
            self.host.slash(self.channel, "pelman party", rounds=1, seconds=6)


async def soak_parties(server, bot, *, seconds, parties, seed):
    """Returns some figures, and for each rule what breaks it."""
    rng, kills = Random(seed), seconds // _SECONDS_BETWEEN_KILLS
    server.world.ack_seconds = PATIENCE_SECONDS
    crowds = [Regulars(server, Random(rng.random())) for _ in range(parties)]
    mishaps = Mishaps(server, Random(rng.random()))
    await bot.start()
    async with asyncio.TaskGroup() as group:
        work = [each for crowd in crowds for each in (crowd.play(), mishaps.happen(crowd))]
        tasks = [group.create_task(each) for each in work]
        for _ in range(kills):
            await asyncio.sleep(_SECONDS_BETWEEN_KILLS * rng.uniform(0.2, 1.8))
            await bot.kill()
            Starts(bot.database).clear()  # or each start would wait longer than the last
            await bot.start()
        for task in tasks:
            task.cancel()
    await asyncio.sleep(3)  # longer than any block by Cloudflare
    await asyncio.gather(*(crowd.stop() for crowd in crowds))
    with suppress(TimeoutError):
        await until(lambda: not _rows(bot, "party_id FROM live_parties"), PATIENCE_SECONDS)
    [(count, counted)] = _rows(bot, "count(*), count(month) FROM parties")
    figures = {
        "Parties, and those that counted": f"{count} and {counted}",
        "Answers saved": _rows(bot, "coalesce(sum(answered), 0) FROM party_players")[0][0],
        "Kills, and refusals or other mishaps": f"{kills} and {mishaps.count}",
    }
    return figures, _breaches(server, bot, crowds)


def _breaches(server, bot, crowds):
    messages = [m for crowd in crowds for m in crowd.channel.bot_messages if not m.interaction]
    controls = (each for message in messages for each in usable(message))
    results = Counter(each["custom_id"] for each in controls if action_of(each) == "party_again")
    tapped = {who: len(asked) for crowd in crowds for who, asked in crowd.answered.items()}
    saved = _rows(bot, "party_id, user_id, answered FROM party_players")
    recounted = _rows(
        bot,
        f"user_id, sum(points + (place = 1 AND ending != 'channel_lost') * {PARTY_WIN}), count(*)"
        " FROM party_players JOIN parties ON id = party_id WHERE month NOT NULL GROUP BY 1",
    )
    ranked = _rows(bot, "user_id, score, results FROM scores WHERE period = 'all'")
    return {
        "Parties that never closed": _rows(bot, "party_id FROM live_parties"),
        "Boards left": [each for each in messages if "Rules" in each.labels],
        "Parties with two results": [each for each, count in results.items() if count > 1],
        "Players with more answers than taps": [r for r in saved if r[2] > tapped.get(r[:2], 0)],
        "Party scores that differ from a recount": [*set(recounted) ^ set(ranked)],
        "Malformed messages": [request for request in server.log if request.code == 50035],
        "Tracebacks in the log": bot.output.split("Traceback")[1:],
    }


def _rows(bot, query):
    return stored.rows(bot.database, f"SELECT {query}")
