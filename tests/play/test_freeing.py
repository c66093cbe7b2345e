"""Garbage collections stop every table, so a tap leaves little for them."""

import gc
import io

import discord
import pytest


@pytest.fixture(autouse=True)
def no_collections():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def count(kind):
    return sum(issubclass(type(each), kind) for each in gc.get_objects())


@pytest.mark.parametrize("board", ["picture", "buttons"])
async def test_a_tap_leaves_no_control_or_picture_to_the_collector(club, board):
    await club.deal(pack="mini", board=board)
    buttons = count(discord.ui.Button)
    for label in club.pair(matching=False):
        await club.tap(label)
    await club.wait(10)
    assert count(discord.ui.Button) == buttons
    files = (each for each in gc.get_objects() if type(each) is io.BytesIO and not each.closed)
    assert not [each for each in files if each.getvalue().startswith(b"\x89PNG")]
