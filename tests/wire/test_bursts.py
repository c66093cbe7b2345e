"""A quick thumb on a slow network, at default settings and under Discord's limits.

Each player taps up to a whole board without waiting for it. The cards that are played must be
those that were tapped, in order, and each turn's cards must stay up for their time.
"""

import asyncio
import re
from functools import partial
from random import Random

import pytest

from bot.game.actions import Flip
from bot.game.rules import apply
from bot.tables.verdict import REACTION_SECONDS
from tests.loopback import Limits, Loopback
from tests.loopback.model import walk
from tests.wire import stored
from tests.wire.racing import WireRacer
from tests.wire.sitting import together, until

_SHOWING = ("callback", "edit_reply", "edit", "send")


@pytest.fixture
async def server():
    async with Loopback(limits=Limits()) as server:
        server.world.ack_seconds = 60  # no test depends on the machine's speed
        yield server


def burst(game, rng):
    """The labels that the mover taps, and the game after them. They know where every card is."""
    labels, mover, misses = [], game.mover, rng.choice([0, 0.15, 0.3])
    while game.mover == mover and len(labels) < 24:
        options = {}
        for index in rng.sample(game.lying, len(game.lying)):
            label = game.deal.spread.spots[index].label
            # The same card twice in a row would be a double tap.
            if index != game.open_card and [label] != labels[-1:]:
                after = apply(game, Flip(mover, (label,)))
                options.setdefault(len(after.lying) < len(game.lying), (label, after))
        wants_pair = rng.random() >= misses
        label, game = options.get(wants_pair) or options[not wants_pair]
        labels.append(label)
    return labels, game


def cards_up(request):
    fields = request.fields
    if alts := [each.get("description", "") for each in fields.get("attachments") or ()]:
        return set(re.findall(r"[A-Z]\d+", alts[0].partition(". ")[0])) if alts[0] else None
    if not request.text:  # an acknowledgement
        return None
    buttons = walk(fields.get("components", ()))
    return {each["custom_id"].rpartition(":")[2] for each in buttons if each.get("emoji")}


def assert_each_turn_had_its_time(table, labels, seconds):
    accepted = sorted(table.requests(*_SHOWING, applied=True), key=lambda each: each.applied_at)
    boards = [(each.applied_at, up) for each in accepted if (up := cards_up(each)) is not None]
    for turn in zip(labels[::2], labels[1::2], strict=False):
        cards = set(map(str, turn))
        first = next(index for index, (_, up) in enumerate(boards) if cards <= up)
        boards = boards[first:]
        gone_at = next((at for at, up in boards if not cards <= up), None)
        assert gone_at is None or gone_at - boards[0][0] >= seconds - 0.01, (turn, boards)


async def tap_all(person, message, names, rng):
    seconds = 1 / rng.choice([2, 3, 5, 5])
    for name in names:
        person.click(message, name)
        await asyncio.sleep(seconds)


async def at_a_table(table, seed, **options):
    rng, tapped = Random(seed), []
    await table.deal(reveal_seconds=2, **options)
    await asyncio.sleep(0.8)  # until the bot has heard that the deal was shown
    for _ in range(2):
        game = table.game
        if game.ending:
            break
        labels, after = burst(game, rng)
        if table.board.v2:
            names = [f"pelman:card:{table.id}:{label}" for label in labels]
        else:
            names = [key for label in labels for key in (label.row, str(label.column))]
        await tap_all(table.people[game.mover], table.board, names, rng)
        tapped += labels
        await until(lambda: table.game.step >= after.step)  # noqa: B023
    served = partial(
        stored.rows, table.bot.database, "SELECT shown FROM tables WHERE id = ?", table.id
    )
    await until(lambda: served() in ([], [(after.step,)]))
    assert table.flips == [(label,) for label in tapped]
    assert not any(each.ephemeral for each in table.channel.messages if each.id > table.board.id)
    assert_each_turn_had_its_time(table, tapped, 3)


async def on_a_private_board(table, seed):
    rng, person = Random(seed), table.people[0]
    racer = await WireRacer(person).open(person.slash(table.channel, "pelman daily"))
    card = next(walk(racer.board.components))["custom_id"].rpartition(":")[0]
    table.id = int(card.rpartition(":")[2])
    await asyncio.sleep(REACTION_SECONDS)
    labels, after = burst(table.game, rng)
    await tap_all(person, racer.board, [f"{card}:{label}" for label in labels], rng)
    await until(lambda: table.game.step >= after.step)
    last = set(map(str, labels[-2:]))
    await until(lambda: not racer.playing if after.ending else cards_up(last_board(table)) == last)
    assert table.flips == [(label,) for label in labels]
    assert_each_turn_had_its_time(table, labels, 1)


def last_board(table):
    accepted = (each for each in table.requests(*_SHOWING, applied=True) if each.text)
    return max(accepted, key=lambda each: each.applied_at)


@pytest.mark.parametrize("delays", [(0.25, 0.25), (0, 0.8), (0.8, 0.8)])
async def test_every_tap_of_a_burst_is_played_in_order_and_shown(server, stopped_bot, delays):
    stopped_bot.env["PELMAN_MIN_REVEAL_SECONDS"] = None
    await stopped_bot.start()
    rng = Random(repr(delays))
    server.network.delay(partial(rng.uniform, *delays))
    buttons = {"board": "buttons", "pack": "pictures", "pairs": 12}
    await together(
        server,
        stopped_bot,
        *(partial(at_a_table, seed=rng.random(), **buttons) for _ in range(3)),
        partial(at_a_table, seed=rng.random()),
        *(partial(on_a_private_board, seed=rng.random()) for _ in range(3)),
    )
