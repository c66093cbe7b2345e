"""A tournament's result is shown whatever Discord refuses, and a restore leaves no dead board."""

import pytest

from bot.host.backup import back_up
from bot.host.database_file import make_ready
from bot.host.restore import restore
from bot.text.catalogue import Words
from tests.club import control, labels_of, text_of
from tests.tournaments.night import EDIT


def refuse_the_message(club):
    """Returns a function that ends the refusals."""
    path, faults = f"/channels/{club.channel.id}/messages", club.env.backend.faults
    for method, route in ("POST", path), ("PATCH", f"{path}/*"):
        club.env.inject_error(method, route, status=403, code=50013, times=None)
    return faults.clear


async def test_a_result_is_shown_although_the_message_was_refused_for_long_before(club, night):
    await night.begin(4, seats=2, rounds=1, minutes=60)
    allow = refuse_the_message(club)
    await night.play_table(night.playing()[0])
    await night.keep_playing(16 * 60)
    await night.play_round()
    assert "2 tables playing" in night.text
    allow()
    await club.wait(60)
    assert "Tournament result" in night.text


async def test_without_send_messages_the_old_message_becomes_the_result(club, night):
    await night.begin(4, rounds=1)
    before = night.message
    await club.deny("send_messages")
    await night.play_round()
    assert night.message.id == before.id
    assert f"🥇 {night.players[0].mention}" in night.text


@pytest.mark.parametrize("action", ["table", "standings", "manage"])
async def test_a_result_that_cannot_be_shown_is_logged_and_the_next_press_shows_it(
    club, night, caplog, action
):
    await night.begin(5, rounds=2, seats=5)
    await night.manage("ask_end", "end")
    await club.wait(EDIT)
    refuse_the_message(club)
    await night.play_round()
    await club.wait(20 * 60)
    assert "The message of tournament 1 cannot be shown" in caplog.text
    await club.restart()
    assert "1 table playing" in night.text
    await night.click(club.ada, action)
    assert f"🥇 {night.players[0].mention}" in night.text
    assert "**Mo** ended it early" in night.text
    assert night.message.attachments
    assert labels_of(night.message) == ["Rematch", "Standings"]


async def restored(club, backup):
    await club.env.bot.close()
    restore(club.path, backup)
    make_ready(club.path)  # as `pelman run` does
    await club.restart()
    await club.wait(EDIT)


async def test_after_a_restore_from_the_sign_up_each_thread_has_one_board(club, night, tmp_path):
    await night.sign_up(4, seats=2)
    back_up(club.path, backup := tmp_path / "backup.db")
    await night.start()
    await restored(club, backup)
    await night.start()
    assert len(night.threads()) == 2
    for thread in night.threads():
        assert sum(bool(control(each, "more")) for each in club.said(thread)) == 1
    await night.play_round()
    assert "Round 2 starts" in night.text


@pytest.mark.parametrize("action", ["table", "standings", "join", "leave", "manage"])
async def test_a_press_on_a_tournament_from_after_the_backup_takes_its_buttons_away(
    club, night, tmp_path, action
):
    back_up(club.path, backup := tmp_path / "backup.db")
    await night.begin(4)
    await restored(club, backup)
    assert Words()("refused.unknown_message") in text_of(await night.click(club.mod, action))
    assert night.messages() == []
