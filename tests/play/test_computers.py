from unittest.mock import patch

import pytest

from tests.club import open_club


@pytest.mark.parametrize(
    "options",
    [
        {"level": "easy", "pack": "pictures", "pairs": 6, "layout": "circle"},
        {"level": "normal", "pack": "mini", "matching": "zebra", "layout": "spaghetti"},
        {"level": "hard", "pack": "mini", "one_flip": True, "jokers": True, "rounds": 2},
        {"level": "perfect", "pack": "mini", "mode": "show"},
    ],
    ids=lambda options: options["level"],
)
async def test_a_game_against_computers_ends_and_is_not_ranked(club, options):
    await club.deal(club.ada, computers=2, **options)
    await club.miss()
    await club.restart()
    await club.play_out()
    assert "Computer 2" in club.board().content
    assert "Ada" not in await club.say(club.ada, "leaderboard")


async def test_a_computer_remembers_through_a_restart(tmp_path):
    async with open_club(tmp_path / "pelman.db", min_reveal_seconds=3, seed=1) as club:
        await club.deal(club.ada, computers=1, level="perfect", matching="colour")
        while not club.mover():
            await club.wait(1)
        await club.wait(10)
        [(shown,)] = club.sql("SELECT group_concat(action) FROM actions WHERE step > 1")
        cards, rule = club.cards(), club.dealt()[0].matching
        known = [label for label in club.face_down() if f'"{label}"' in shown]
        partner = next(
            label
            for label in club.face_down()
            if label != known[0] and rule.matches(cards[label], cards[known[0]])
        )
        other = next(label for label in club.face_down() if label not in (*known, partner))
        await club.ada.send(club.channel, f"{partner} {other}")
        await club.restart()
        await club.wait(4.6)
        assert "🤖 Computer **1**" in club.board().content
        assert f"**{partner}**" in club.board().content


@pytest.mark.club(min_reveal_seconds=3, seed=1)
async def test_computers_move_at_a_pace_and_stop_when_the_last_person_leaves(club):
    await club.deal(club.ada, computers=1)
    assert club.mover() is None
    await club.wait(2.9)
    assert len(club.face_down()) == 52
    await club.wait(0.2)
    assert len(club.face_down()) == 51
    await club.say(club.ada, "leave")
    await club.wait(60)
    assert club.over()
    assert len(club.sql("SELECT * FROM actions")) == 3


async def test_one_seat_plays_solo_and_is_timed(club):
    await club.deal(club.ada)
    await club.wait(45)
    await club.play_out(misses=2)
    assert "28 turns" in club.board().content
    assert "0:45" in club.board().content
    assert "Ada" in await club.say(club.bo, "leaderboard", by="solo")


@pytest.mark.crashes
@pytest.mark.club(seed=1, min_reveal_seconds=3)
async def test_a_crash_in_a_computers_move_does_not_stop_the_table(club, caplog):
    await club.deal(club.ada, computers=1)
    with patch("bot.tables.table.choose", side_effect=ZeroDivisionError):
        await club.wait(4)
    assert len(club.face_down()) == 52
    await club.wait(5)
    assert len(club.face_down()) < 52
    assert "ZeroDivisionError" in caplog.text
