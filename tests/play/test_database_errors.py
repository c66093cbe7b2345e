"""The database fails while a table is being loaded after a restart."""

import pytest

from bot.store import tables
from bot.store.database import StoreError


@pytest.fixture
def failures(monkeypatch):
    """Each item that is added makes one attempt to load a table fail."""
    reasons, load = [], tables.load

    async def failing_load(db, table_id):
        if reasons:
            raise StoreError(reasons.pop())
        return await load(db, table_id)

    monkeypatch.setattr(tables, "load", failing_load)
    return reasons


async def test_a_table_wakes_by_itself_after_errors(club, failures):
    await club.deal(turn_seconds=30)
    first = club.mover()
    failures += ["database_failed"] * 3
    await club.restart()
    await club.wait(20)
    assert (failures, club.mover()) == ([], first)
    await club.wait(35)
    assert club.mover() != first  # so its clock has started


async def test_a_typed_move_is_told_why_once_and_the_table_is_kept(club, failures):
    await club.deal()
    failures += ["database_locked"] * 100
    await club.restart()

    def notices():
        return [each for each in club.said() if "database is locked" in each.content]

    await club.ada.send(club.channel, "hello")
    assert not notices()
    for _ in range(3):
        await club.miss()
    assert len(notices()) == 1

    failures.clear()
    await club.match()
    assert club.sql("SELECT count(*) FROM actions") == [(2,)]
    await club.wait(61)
    assert not notices()
