"""Nobody and nothing holds a tournament up: no-shows, leavers, deletions and refused threads."""

import pytest

from tests.club import labels_of
from tests.tournaments.night import EDIT, PAUSE

THREADS = "/channels/*/threads"


async def delete(club, channel):
    club.env.backend.delete_channel(channel.id)
    await club.env.settle()


async def test_a_no_show_scores_nothing_and_is_not_seated_until_they_join_again(club, night):
    await night.begin(4)
    [thread], absent = night.threads(), night.players[3]
    await night.play_table(thread, night.players[0], [absent])
    assert await night.standings() == {"P001": 1, "P002": 0.5, "P003": 0.5, "P004": 0}
    summary = club.board(thread)
    assert "P004: press **Join** to play round 2" in summary.content

    await club.wait(PAUSE)
    assert set(night.seated(thread)) == set(night.players[:3])
    await night.press(absent, "join", summary)
    await night.play_round()
    await club.wait(PAUSE)
    assert set(night.seated(thread)) == set(night.players)


async def test_someone_who_comes_after_three_time_outs_is_offered_join(club, night):
    await night.begin(4)
    [thread], late = night.threads(), night.players[3]
    for _ in range(3):
        while club.mover(thread) != late:
            await club.miss(thread)
        while club.mover(thread) == late:
            await club.wait(1)
    await club.wait(5)
    [call] = night.calls(thread)
    assert "P004: press **Join** to play round 2" in call.content
    assert "Join" in labels_of(call)
    offer = (await night.click(late, "table")).response
    assert ("You have no seat" in offer.content, labels_of(offer)) == (True, ["Join"])
    assert "round 2" in await club.say(late, "join", thread)
    assert "You are in" in await night.press(late, "table")
    await night.play_round()
    await club.wait(PAUSE)
    assert late in night.seated(thread)


@pytest.mark.parametrize("ending", ["leaves", "clears the table"])
async def test_one_turn_that_runs_out_drops_nobody(club, night, ending):
    await night.begin(4, seats=2)
    thread, other = night.playing()
    await night.play_table(other)
    slow = club.mover(thread)
    await club.wait(20)
    if ending == "leaves":
        await club.say(club.mover(thread), "leave", thread)
    else:
        await night.play_table(thread, club.mover(thread))
    await club.wait(PAUSE + EDIT)
    assert (await night.standings())[slow.name] == (ending == "leaves")
    assert night.thread_of(slow)


async def test_someone_who_never_comes_finishes_below_someone_who_always_loses(club, night):
    await night.begin(4, seats=2, rounds=2)
    first, second = night.playing()
    (best, absent), (other, loser) = night.seated(first), night.seated(second)
    await night.play_table(second, other)
    await night.play_table(first, best, [absent])
    await club.wait(PAUSE + EDIT)
    [thread] = night.playing()
    while club.mover(thread) != other:
        await club.miss(thread)
    await club.match(thread)
    await night.play_table(thread, best)
    await club.wait(EDIT)
    page = await night.press(club.ada, "standings")
    assert (
        f"**{loser.name}** · 0 points (2 rounds)\n` 4` **{absent.name}** · 0 points (0 rounds)"
        in page
    )


async def test_join_counts_while_the_table_that_was_missed_still_plays(club, night):
    await night.begin(4)
    [thread], late = night.threads(), night.players[3]
    await club.say(late, "leave", thread)
    await night.press(late, "join")
    await night.play_round()
    await club.wait(PAUSE)
    assert late in night.seated(thread)
    assert (await night.standings())["P004"] == 0


async def test_a_table_where_nobody_comes_ends_by_itself_and_scores_nothing(club, night):
    await night.begin(4, seats=2)
    played, empty = night.threads()
    absent = night.seated(empty)
    await night.play_table(played)
    await club.wait(90)
    scores = await night.standings()
    assert [scores[each.name] for each in absent] == [0, 0]
    await club.wait(PAUSE)
    [thread] = night.playing()
    assert set(night.seated(thread)) == set(night.players) - set(absent)


async def test_with_too_few_left_it_ends_after_the_pause_with_the_scores_so_far(club, night):
    await night.begin(4)
    for member in night.players[1:]:
        assert "won’t be seated again" in await night.press(member, "leave")
    await night.play_round()
    assert "Too few players are left" in night.text
    await club.wait(PAUSE)
    assert "too few players were left" in night.text
    assert f"🥇 {night.players[0].mention}" in night.text


async def test_if_nobody_comes_at_all_there_is_no_podium(club, night):
    await night.begin(4)
    await club.wait(240)
    assert "Nobody scored" in night.text
    assert not night.message.attachments


async def test_a_game_that_can_get_no_new_thread_is_scored_as_it_stands(club, night):
    await night.begin(4)
    [thread] = night.threads()
    leader = club.mover(thread)
    await club.match(thread)
    await club.deny("create_public_threads")
    await delete(club, thread)
    await club.wait(15)
    assert "1 table is waiting" in night.text
    await club.wait(16 * 60)
    assert f"🥇 {leader.mention}" in night.text
    assert club.sql("SELECT count(*) FROM tables") == [(0,)]


@pytest.mark.parametrize("trouble", ["locked", "taken"])
async def test_a_thread_that_cannot_be_used_again_is_replaced(club, night, trouble):
    await night.begin(4)
    [thread] = night.threads()
    await night.play_round()
    if trouble == "taken":
        await club.say(club.ada, "start", thread)
    else:
        path = f"/channels/{thread.id}/messages"
        club.env.inject_error("POST", path, status=403, code=160005, times=None)
    await club.wait(PAUSE + 15)
    [new] = night.playing()
    assert new.id != thread.id


async def test_a_deleted_message_comes_back(club, night):
    await night.sign_up()
    for _ in ("during the sign-up", "during a round"):
        text = night.text
        await club.mod.delete(night.message)
        await club.wait(EDIT)
        assert night.text == text
        if "Begin" in labels_of(night.message):
            await night.start()


async def test_the_message_moves_below_chat_once_in_a_round(club, night):
    await night.begin(4)
    await night.play_round()
    await club.ada.send(club.channel, "good luck")
    await club.wait(PAUSE + EDIT)
    assert night.message.id == club.channel.last_message.id
    await club.ada.send(club.channel, "and again")
    await club.wait(15)
    assert night.message.id != club.channel.last_message.id


async def test_deleting_the_channel_cancels_it_and_frees_the_server(club, night):
    await night.begin(4)
    await delete(club, club.channel)
    await club.wait(10)
    other = club.guild.create_text_channel("other")
    assert "sign-up is open" in await club.say(club.mod, "tournament", other)
    assert club.sql("SELECT finish, closed FROM tournaments")[0] == ("cancelled", 1)


async def test_refused_threads_are_explained_and_no_clock_runs(club, night):
    club.env.inject_error("POST", THREADS, status=400, code=160006, times=8)
    await night.begin(8, minutes=2)
    await club.wait(70)
    assert "2 tables are waiting for threads" in night.text
    assert "too many active threads" in night.text
    assert "not open yet" in await night.press(night.players[0], "table")
    await club.wait(35)
    assert "2 tables playing" in night.text
    await night.keep_playing(75)
    assert len(night.playing()) == 2


async def test_tables_take_turns_in_the_threads_that_there_are(club, night):
    await night.begin(4, rounds=2)
    club.env.inject_error("POST", THREADS, status=400, code=160006, times=None)
    for _ in range(4):
        await night.press(night.newcomer(), "join")
    await night.play_round()
    await club.wait(PAUSE + 5)
    assert "1 table is waiting" in night.text
    await night.play_round()
    await night.play_round()
    assert "8 players · 2 rounds" in night.text
    assert len(night.threads()) == 1


async def test_with_no_thread_for_15_minutes_it_ends_after_few_requests(club, night):
    club.env.inject_error("POST", THREADS, status=403, code=50013, times=None)
    await night.begin(8)
    await club.wait(14 * 60)
    assert "I need Create Public Threads" in night.text
    await club.wait(90)
    assert "no thread to play in" in night.text
    assert sum(each.path.endswith("/threads") for each in club.env.http_requests) < 15


@pytest.mark.parametrize("cause", ["permission", "filter"])
async def test_the_result_comes_without_its_picture_if_it_must(club, night, cause):
    await night.begin(4, rounds=1)
    if cause == "permission":
        await club.deny("attach_files")
    else:
        path = f"/channels/{club.channel.id}/messages"
        club.env.inject_error("POST", path, status=403, code=400001)
        club.env.inject_error("PATCH", f"{path}/*", status=403, code=400001)
    await night.play_round()
    assert f"🥇 {night.players[0].mention}" in night.text
    assert not night.message.attachments


@pytest.mark.crashes
async def test_a_game_that_cannot_be_read_after_a_restart_is_dealt_again(club, night):
    await night.begin(4, rounds=1)
    club.sql("UPDATE actions SET action = 'damaged'")
    await club.restart()
    await club.wait(10)
    await night.play_round()
    assert f"🥇 {night.players[0].mention}" in night.text
