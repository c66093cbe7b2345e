import re

import pytest
from simcord.backend.serializers import guild_create_payload

unhurried = pytest.mark.club(min_reveal_seconds=3)


def up(club):
    return club.alt().split(". ")[0]


def labels_up(club):
    return re.findall(r"[A-Z]\d+", up(club))


async def type_in_turn(club, *misses):
    """Ada and Bo type these moves without waiting for the board."""
    order = [club.ada, club.bo] if club.mover() is club.ada else [club.bo, club.ada]
    for index, move in enumerate(misses):
        await order[index % 2].send(club.channel, move)


async def test_a_pair_turns_back_after_reveal_seconds(club):
    await club.deal(reveal_seconds=10)
    await club.miss()
    await club.wait(9.9)
    assert len(club.face_down()) == 50
    await club.wait(0.2)
    assert (up(club), len(club.face_down())) == ("Face up: none", 52)


@unhurried
async def test_every_card_stays_up_however_fast_people_type(club):
    await club.deal()
    for row in "abc":
        await club.mover().send(club.channel, f"{row}1 {row}2")
        await club.wait(1.2)
    assert labels_up(club) == ["B1", "B2", "C1", "C2"]  # at 3.6 s
    await club.wait(0.5)
    assert "B1" in labels_up(club)
    await club.wait(0.15)
    assert labels_up(club) == ["C1", "C2"]


@unhurried
async def test_a_text_board_names_every_card_that_is_up(club):
    await club.deal(board="text")
    await type_in_turn(club, "a1 a2", "b1 b2", "c1 c2", "d1")
    named = re.findall(r"\*\*([A-Z]\d+)\*\*", club.board().content)
    assert sorted(named) == ["A1", "A2", "B1", "B2", "C1", "C2", "D1"]


@unhurried
async def test_someone_alone_sees_each_miss_for_a_second(club):
    await club.deal(club.ada)
    await club.ada.send(club.channel, "a1 a2")
    await club.ada.send(club.channel, "b1")
    assert labels_up(club) == ["A1", "A2", "B1"]
    await club.wait(1)
    assert labels_up(club) == ["B1"]


@unhurried
async def test_a_cards_time_starts_when_discord_accepts_it(club):
    await club.deal()
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=503, times=4)
    await type_in_turn(club, "a1 a2", "b1")
    await club.wait(7.5 + 2.9)
    assert labels_up(club) == ["A1", "A2", "B1"]
    await club.wait(0.1)
    assert labels_up(club) == ["B1"]


@unhurried
async def test_a_second_card_shows_at_once_as_it_hides_nothing(club):
    await club.deal()
    mover = club.mover()
    await mover.send(club.channel, "a1")
    await mover.send(club.channel, "a2")
    assert "; A2 " in up(club)


@unhurried
async def test_the_last_pair_is_shown_before_the_summary(club):
    await club.deal(pack="mini")
    for _ in range(8):
        await club.wait(3)
        await club.match()
    await club.wait(2.9)
    assert ";" in up(club)
    await club.wait(0.1)
    assert club.over()


@unhurried
async def test_a_card_stays_up_even_if_its_player_leaves(club):
    await club.deal()
    mover = club.mover()
    await mover.send(club.channel, "a1")
    await club.say(mover, "leave")
    assert up(club).startswith("Face up: A1")
    await club.wait(3)
    assert club.over()


@unhurried
async def test_the_clock_starts_when_the_board_announces_the_turn(club):
    await club.deal(turn_seconds=10)
    first = club.mover()
    misses = club.pair(matching=False)
    await first.send(club.channel, " ".join(misses))
    await club.mover().send(club.channel, "d12 d13")  # taking the first miss away does not stop it
    await club.wait(9.9)
    assert club.mover() is first
    await club.wait(0.2)
    assert club.mover() is not first


async def test_a_match_restarts_the_clock_and_a_first_card_does_not(club):
    await club.deal()
    mover = club.mover()
    await club.wait(50)
    await club.match()
    await club.wait(50)
    await mover.send(club.channel, club.face_down()[0])
    await club.wait(10.1)
    assert club.mover() is not mover
    assert up(club) == "Face up: none"
    assert f"{mover.name} ran out of time" in club.board().content


async def test_later_turns_are_short_and_three_time_outs_remove_a_player(club):
    await club.deal()
    idle = club.mover()
    for seconds in (60, 15, 15):
        await club.wait(seconds - 0.1)
        assert club.mover() is idle
        await club.wait(0.2)
        if not club.over():
            await club.miss()
    assert club.over()
    assert idle.name not in club.board().content.splitlines()[0]


async def test_moving_again_brings_the_full_turn_back(club):
    await club.deal()
    idle = club.mover()
    await club.wait(60)
    await club.miss()
    await idle.send(club.channel, "a1")
    await club.wait(59)
    assert club.mover() is idle


async def test_a_table_that_everyone_walks_away_from_frees_its_channel(club):
    await club.deal(club.ada, club.bo, club.cy)
    await club.wait(300)
    assert club.over()
    assert club.said() == [club.board()]
    assert await club.say(club.ada, "start") == "Your table is open."


@pytest.mark.parametrize(("turn_seconds", "patience"), [(60, 20), (300, 30)])
async def test_a_slow_player_is_pinged_once_by_a_new_board(club, turn_seconds, patience):
    await club.deal(turn_seconds=turn_seconds)
    await club.wait(patience - 0.1)
    [first] = club.said()
    assert not first.mentions
    await club.wait(0.2)
    [ping] = club.said()
    assert ping.id != first.id and [user.id for user in ping.mentions] == [club.mover().id]
    await club.wait(35)
    await club.mover().send(club.channel, "a1")
    assert [each.id for each in club.said()] == [ping.id]


@pytest.mark.parametrize("outage", [5, 300])
async def test_the_countdown_never_runs_out_before_a_turn_given_back(club, outage):
    def countdown():
        return int(re.search(r"<t:(\d+):R>", club.board().content)[1])

    await club.deal()
    mover, backend, dealt = club.mover(), club.env.backend, countdown() - 60
    await club.wait(30)
    backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.wait(outage)
    backend.emit("GUILD_CREATE", guild_create_payload(backend, backend.guilds[club.guild.id]))
    await club.env.settle()
    for seconds in range(1, 60):
        await club.wait(1)
        assert countdown() >= dealt + 30 + outage + seconds
    assert (club.mover(), countdown()) == (mover, dealt + 30 + outage + 60)
    await club.wait(1.1)
    assert club.mover() is not mover


async def test_a_board_that_cannot_be_shown_costs_nobody_time(club):
    await club.deal()
    first = club.mover()
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=503, times=12)
    await club.miss()
    await club.wait(205)
    assert club.mover() is first  # the board is still behind
    await club.wait(10)
    assert club.mover() is not first
    assert "❌" in club.board().content


async def test_time_offline_costs_nobody(club):
    await club.deal()
    mover = club.mover()
    await mover.send(club.channel, "b7")
    await club.wait(55)
    await club.restart(downtime=3600)
    await club.wait(55)
    assert club.mover() is mover
    assert up(club).startswith("Face up: B7")
    assert len(club.boards()) == 1


@unhurried
async def test_cards_that_had_not_had_their_time_get_it_after_a_restart(club):
    await club.deal()
    await club.mover().send(club.channel, "d1 d2")
    await club.wait(7)
    await type_in_turn(club, "a1 a2", "b1 b2", "c1")
    await club.restart(downtime=5)
    await club.wait(2.9)
    assert labels_up(club) == ["A1", "A2", "B1", "B2", "C1"]
    await club.wait(0.1)
    assert labels_up(club) == ["C1"]


@unhurried
async def test_a_restart_puts_no_card_of_the_last_round_on_a_new_deal(club):
    await club.deal(pack="mini", rounds=2)
    for _ in range(8):
        await club.wait(4)
        await club.match()
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=503, times=None)
    await club.wait(7)
    club.env.backend.faults.clear()
    await club.restart()
    assert (up(club), len(club.face_down())) == ("Face up: none", 16)
