"""`/pelman-admin remove`, and what forgetting does to a title, a role and a lobby."""

import pytest

from tests.club import text_of
from tests.races.racer import join, start_race
from tests.records.deleting import forget, is_stored, remove
from tests.standings.history import ask, press, won
from tests.standings.seasons import close_season, holders, prize_role, settings


@pytest.fixture
async def role(club):
    """The champion's role. Ada has it, with 16 points in season 1 against Bo's 8."""
    role = prize_role(club)
    await settings(club, champion_role=role.mention)
    for winner in (club.ada, club.ada, club.bo):
        await won(club, winner, club.cy)
    await close_season(club)
    assert holders(club, role) == {"Ada"}
    return role


@pytest.mark.parametrize("has_left", [False, True])
async def test_the_title_and_role_pass_on_and_others_figures_stay(club, role, has_left):
    news = club.guild.create_text_channel("news")
    await settings(club, announcements="news")
    record = await club.say(club.cy, "stats")
    if has_left:
        club.guild.remove_member(club.ada)
    answer = await remove(club, club.ada.user if has_left else club.ada)
    assert "season 1 now belongs to **Bo**" in answer
    assert holders(club, role) == {"Bo"} and not await is_stored(club, club.ada)
    [message] = club.said(news)
    assert f"belongs to **<@{club.bo.id}>**.\n-# Decided by “Most points”" in message.content
    assert "Champion of season 1" in await club.say(club.bo, "stats")
    assert await club.say(club.cy, "stats") == record
    assert "🥇 **Bo**" in await club.say(club.cy, "leaderboard")


async def test_a_shared_title_stays_with_the_other_and_an_earlier_one_stays_empty(club, role):
    for winner in (club.ada, club.ada, club.cy, club.cy, club.bo):
        await won(club, winner, club.mod)
    await close_season(club)
    assert "season 2 now belongs to **Cy**." in await remove(club, club.ada)
    assert holders(club, role) == {"Cy"}
    assert "Champion" not in await club.say(club.bo, "stats")


async def test_a_forgotten_champion_loses_the_role_and_nobody_gains_it(club, role):
    await forget(club, club.ada)
    assert holders(club, role) == set() and not await is_stored(club, club.ada)


async def test_a_seated_player_leaves_and_the_game_goes_on(club):
    await club.deal(club.ada, club.bo, club.cy, pack="mini")
    await club.restart()
    await remove(club, club.cy)
    await club.play_out()
    assert "wins!" in club.board().content and not await is_stored(club, club.cy)


async def test_nothing_is_deleted_without_a_record_a_confirmation_and_the_permission(club):
    refusal = await ask(club, club.mod, "pelman-admin remove", player=club.cy)
    assert "no records" in refusal.content
    await won(club, club.ada, club.bo)
    offers = [await ask(club, club.mod, "pelman-admin remove", player=club.ada) for _ in range(2)]
    assert "Nothing was deleted" in text_of(await press(club.mod, offers[0], "Keep"))
    club.env.backend.edit_member(club.guild.id, club.mod.id, {"role_ids": []})
    assert "Manage Server" in text_of(await press(club.mod, offers[1], "Delete"))
    assert await is_stored(club, club.ada)


@pytest.mark.parametrize("restart", [False, True])
async def test_forgetting_takes_an_id_out_of_a_lobby_but_does_not_undo_a_kick(club, restart):
    await club.lobby()
    await club.say(club.ada, "kick", player=club.bo)
    if restart:
        await club.restart()
    await forget(club, club.bo)
    await club.press(club.cy, "join")
    await club.press(club.bo, "join")
    assert "Cy" in club.board().content and not await is_stored(club, club.bo)


async def test_an_admin_cannot_remove_someone_at_whose_table_they_sit(club):
    await won(club, club.ada, club.bo)
    early = await ask(club, club.mod, "pelman-admin remove", player=club.ada)
    await club.deal(club.ada, club.bo, club.mod, pack="mini")
    assert "same table" in text_of(await press(club.mod, early, "Delete"))
    await club.say(club.mod, "leave")
    refusal = await ask(club, club.mod, "pelman-admin remove", player=club.ada)
    assert "same table" in refusal.content
    await club.play_out()
    assert "deleted" in await remove(club, club.ada)


@pytest.mark.parametrize("duel", [True, False])
async def test_an_admin_cannot_remove_someone_whom_they_are_racing(club, duel):
    race = await start_race(club, club.mod, **({"opponent": club.ada} if duel else {"days": 7}))
    await (await join(club, club.ada, race)).take(2)
    if not duel:  # accepting a duel makes its starter a player too
        await (await join(club, club.mod, race)).move()
    asked = await club.mod.slash(club.channel, "pelman-admin remove", player=club.ada)
    assert "in the same race" in text_of(asked)
