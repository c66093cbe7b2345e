"""Parties, with the default limits of the bot and of Discord.

Everyone taps a random card, at a random moment in the first 2.5 s of each question. A delay runs
from the tap until Discord has its acknowledgement. Meanwhile tables in other servers are flipped by
their buttons. CPU is all the time of the bot's process, divided by the answers. It is measured in
another party with no table played, in turn with `bare_view.py`.
"""

import asyncio
import time
from collections import Counter, defaultdict
from contextlib import suppress
from random import Random
from statistics import median

from benchmarks.wire.bare_view import bare_game
from benchmarks.wire.rig import INTERACTION_ROUTES, PATIENCE_SECONDS, Delays, rig
from benchmarks.wire.taps import tapping
from bot.party.rules.party import MOST_PLAYERS
from tests.wire.partying import WireParty

CROWD, HUGE_CROWD, PARTIES, QUESTIONS = 500, 5000, 100, 3
ANSWER_SECONDS, TABLES, FLIPS_A_SECOND, CHAT_A_SECOND = 2.5, 60, 10, 5
_BOARDS = ("send", "edit", "edit_reply")


class Watch:
    """Notes the requests of each channel."""

    def __init__(self, server):
        self.edits, self.limited = defaultdict(list), Counter()
        server.log.listeners.append(self._heard)

    def most_edits_in(self, seconds, parties):
        return max(
            sum(first <= at <= first + seconds for at in self.edits[party.channel.id])
            for party in parties
            for first in self.edits[party.channel.id]
        )

    def _heard(self, request):
        if request.route in _BOARDS:
            self.edits[request.channel_id].append(request.at)
        self.limited[request.channel_id] += request.route not in INTERACTION_ROUTES


async def answer(party, rng, seconds=ANSWER_SECONDS):
    """Everyone answers the next question. Returns their taps, when all are acknowledged."""
    await party.question()
    began, taps, cards = time.monotonic(), [], party.cards
    board = party.board
    for person, moment in zip(
        party.people, sorted(rng.random() for _ in party.people), strict=True
    ):
        await asyncio.sleep(began + moment * seconds - time.monotonic())
        with suppress(LookupError):  # the board has gone on to the next question
            taps.append(person.click(board, rng.choice(cards)))
    for tap in taps:
        await tap.answered(PATIENCE_SECONDS)
    await party.pair()
    return taps


def delays_of(taps):
    return Delays(sorted(tap.answered_at - tap.at for tap in taps), 0, "taps")


async def play(parties, rng, questions=QUESTIONS):
    async def questions_of(party):
        await asyncio.sleep(rng.uniform(0, 10) if len(parties) > 2 else 0)
        await party.start()
        return [tap for _ in range(questions) for tap in await answer(party, rng)]

    return [tap for taps in await asyncio.gather(*map(questions_of, parties)) for tap in taps]


async def beside_tables(bench, playing):
    """The result of `playing`, and the delays of flips at the tables meanwhile."""
    playing, seconds, move = asyncio.ensure_future(playing), [], tapping(bench)
    while not playing.done():
        flips = await bench.play(bench.tables, flips=TABLES, per_second=FLIPS_A_SECOND, move=move)
        seconds += flips.seconds
    return playing.result(), Delays(sorted(seconds), flips.cores_elsewhere)


async def cpu(bench, rng, share):
    party, costs, bare_costs = WireParty(bench.server, size := round(CROWD * share)), [], []
    async with bare_game(TABLES) as bare_cpu:
        await party.start()
        await party.question()
        for _ in range(QUESTIONS):
            before = bench.cpu_seconds
            taps = await answer(party, rng)
            costs.append((bench.cpu_seconds - before) / len(taps))
            bare_costs.append(await bare_cpu(size, size / ANSWER_SECONDS))
    cost, bare = median(costs), median(bare_costs)
    figure = f"{cost / bare:.2f} ({1000 * cost:.2f} ms against {1000 * bare:.2f} ms)"
    yield "CPU for an answer, against a tap on a bare `View`", figure, "1.25", cost <= 1.25 * bare
    await party.stop()


async def one_crowd(bench, rng, share):
    size, watch, began = round(CROWD * share), Watch(bench.server), time.monotonic()
    crowd, friends = WireParty(bench.server, size), WireParty(bench.server, 5)
    taps, flips = await beside_tables(bench, play([crowd, friends], rng))
    delays, seconds = delays_of(taps), time.monotonic() - began
    rate, few = (watch.limited[each.channel.id] / seconds for each in (crowd, friends))
    edits = watch.most_edits_in(5, [crowd, friends])
    yield f"Party of {size}: tap to acknowledgement", delays, "p99 100 ms", delays.p99 <= 0.1
    yield "A flip in another server meanwhile", flips, "p99 100 ms", flips.p99 <= 0.1
    name, figure = "Requests a second inside the global limit", f"{rate:.2f} ({few:.2f} for 5)"
    yield name, figure, "0.5, and as for 5", rate <= min(0.5, few)
    yield "Most edits of a party's board in 5 s", edits, "4", edits <= 4
    await asyncio.gather(crowd.stop(), friends.stop())


async def heavy_chat(bench, rng, share):
    party, watch = WireParty(bench.server, round(CROWD * share)), Watch(bench.server)

    async def chat():
        while True:
            rng.choice(party.people).type(party.channel, "chat")
            await asyncio.sleep(1 / CHAT_A_SECOND)

    await party.start()
    await party.question()
    chatting, began = asyncio.create_task(chat()), time.monotonic()
    watch.limited.clear()
    for _ in range(2 * QUESTIONS):
        await answer(party, rng)
    chatting.cancel()
    rate = watch.limited[party.channel.id] / (time.monotonic() - began)
    name = f"Requests a second inside the global limit, with {CHAT_A_SECOND} chat messages a second"
    yield name, f"{rate:.2f}", "0.5", rate <= 0.5
    await party.stop()


async def many_parties(bench, rng, share):
    parties = [WireParty(bench.server, 10) for _ in range(round(PARTIES * share))]
    requests, began = bench.limited_requests, time.monotonic()
    delays = delays_of(await play(parties, rng))
    rate = (bench.limited_requests - requests) / (time.monotonic() - began)
    figure = f"{delays}; {rate:.1f} requests a second inside the global limit"
    yield f"{len(parties)} parties of ten: tap to acknowledgement", figure, "", None
    await asyncio.gather(*(party.stop() for party in parties))


async def huge_crowd(bench, rng, share):
    """This process may need more than 2.5 s to make so many taps, so the row says how long."""
    huge = WireParty(bench.server, round(HUGE_CROWD * share))
    taps, flips = await beside_tables(bench, play([huge], rng, questions=1))
    late = sum(tap.answered_at - tap.at > 3 for tap in taps)
    told = sum(bool(tap.messages) for tap in taps)
    figure = (
        f"{delays_of(taps)}, made in {taps[-1].at - taps[0].at:.1f} s;"
        f" {late:,} answered after Discord's 3 s; {told:,} told that it is full"
    )
    yield f"Party of {len(huge.people):,}, with a limit of {MOST_PLAYERS:,}", figure, "", None
    yield "A flip in another server meanwhile", flips, "", None


async def rows(share, parts=(one_crowd, heavy_chat, cpu, many_parties, huge_crowd)):
    async with rig(tables=TABLES, guilds=TABLES, limited=True, board="buttons") as bench:
        await bench.bot.start()
        await bench.wake()
        for part in parts:
            async for row in part(bench, Random(0), share):
                yield row
