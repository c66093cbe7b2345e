"""Full garbage collections are rare, so a table must be freed without one."""

import gc
import io
import weakref

import discord
import pytest

from tests.races.racer import Racer


@pytest.fixture(autouse=True)
def no_collections():
    gc.disable()
    yield
    gc.enable()


def parts_of(table):
    return [weakref.ref(each) for each in (table, table.board, table.display)]


@pytest.mark.parametrize("board", ["picture", "buttons"])
async def test_a_closed_table_is_freed_at_once(club, board):
    await club.deal(pack="mini", board=board)
    table = await club.env.bot.services.registry.at(club.channel.id)
    parts = [*parts_of(table), weakref.ref(table.display.message)]
    del table
    for label in club.pair(matching=False):
        await club.tap(label)
    await club.play_out()
    await club.wait(10)
    assert [each() for each in parts] == [None] * 4


async def test_a_private_board_that_was_left_is_freed_when_it_leaves_the_cache(club):
    await (await Racer(club, club.ada).run()).tap("A1", "A2")
    parts = parts_of(*club.env.bot.services.registry._loaded.values())
    await club.wait(16 * 60)
    await Racer(club, club.bo).run()
    assert [each() for each in parts] == [None] * 3


@pytest.mark.parametrize("board", ["picture", "buttons"])
async def test_a_tap_leaves_no_control_interaction_or_picture_to_the_collector(club, board):
    def count():
        kinds = (discord.ui.Button, discord.Interaction, io.BytesIO)
        return [sum(issubclass(type(each), kind) for each in gc.get_objects()) for kind in kinds]

    await club.deal(pack="mini", board=board)
    await club.wait(10)
    gc.collect()
    for label in club.pair(matching=False):
        await club.tap(label)
    await club.wait(10)
    before = count()
    gc.collect()
    assert count() == before
