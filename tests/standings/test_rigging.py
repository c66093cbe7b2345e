"""Ways in which a player might try to rig a result, and what happens instead."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from discord import Permissions

from bot.game.actions import Leave, Solve, TimeOut, VoteStop
from bot.game.puzzle import Puzzle
from bot.game.refusal import Refused
from bot.game.seats import Computer, Level
from bot.game.state import Game
from bot.game.view import Ending
from bot.records.forgetting import forget
from bot.store import games, puzzles
from tests.club import text_of
from tests.standings.history import ask, press
from tests.standings.records import ADA, BO, CY, DI, GUILD, PEOPLE, Sitting, beat, dump, totals_of

ROBOT = Computer(Level.EASY)
PUZZLE = Puzzle("p", ("Belief",), (":bee", "+", "LEAF"))


async def takes(club, member, pairs):
    while club.mover() != member:
        await club.miss()
    for _ in range(pairs):
        await club.match()


def outcomes(club):
    rows = club.sql("SELECT user_id, outcome, points FROM results JOIN seats USING (game_id, seat)")
    return {club.members[user_id].name: (outcome, points) for user_id, outcome, points in rows}


@pytest.mark.parametrize("kicker", ["ada", "mod"])
async def test_a_player_who_trails_cannot_kick_the_leader(club, kicker):
    kicker = getattr(club, kicker)
    await club.deal(kicker, club.bo, pack="mini")
    await takes(club, club.bo, 7)
    assert "ran out of time" in await club.say(kicker, "kick", player=club.bo)
    await club.play_out()
    assert outcomes(club) == {"Bo": ("won", 8), kicker.name: ("lost", 0)}


async def test_a_player_can_kick_someone_who_timed_out_and_the_game_counts(club):
    await club.deal(club.ada, club.bo, club.cy, pack="mini")
    await takes(club, club.bo, 2)
    await club.wait(60)
    assert "no winner" not in await club.say(club.ada, "kick", player=club.bo)
    assert "Bo was kicked after running out of time" in club.board().content
    await club.restart()
    await club.play_out()
    assert outcomes(club) == {"Cy": ("won", 6), "Ada": ("lost", 0), "Bo": ("left", 2)}


async def test_someone_who_has_come_back_from_a_time_out_cannot_be_kicked(club):
    await club.deal(pack="mini")
    await takes(club, club.bo, 0)
    await club.wait(60)
    await club.miss()
    await club.bo.send(club.channel, "a1")
    assert "ran out of time" in await club.say(club.ada, "kick", player=club.bo)


@pytest.mark.parametrize("times_out", [False, True])
async def test_the_leader_keeps_25_pairs_when_the_loser_goes(db, times_out):
    table = await Sitting.begin(db, ADA, BO, pack="standard")
    await table.play("+" * 24 + "-")
    for _ in range(2 * times_out):
        await table.do(TimeOut(1))
        await table.play("-")
    if times_out:
        await table.do(TimeOut(1))
    else:
        await table.play("-+")
        await table.do(Leave(1))
    ada = await totals_of(db, ADA)
    # The last pair cannot be missed, so the loser can time out only while two are left.
    assert (ada.points, ada.wins) == (24 if times_out else 25, 1)


async def test_leaving_between_rounds_counts_no_round_twice(db):
    table = await Sitting.begin(db, ADA, BO, rounds=3)
    await table.clear()
    await table.do(Leave(1))
    ada = await totals_of(db, ADA)
    assert (ada.points, ada.rounds, ada.wins) == (8, 1, 1)


async def test_two_losers_cannot_stop_the_game_without_the_leader(club):
    await club.deal(club.ada, club.bo, club.cy, pack="mini")
    await takes(club, club.ada, 7)
    for loser in (club.bo, club.cy):
        assert "whoever leads" in await club.say(loser, "stop")
    assert "Votes to stop: 2 of 3" in club.board().content
    assert await club.say(club.ada, "stop") == "The game is stopped."
    assert outcomes(club)["Ada"] == (None, 7)


async def test_a_vote_needs_each_of_two_leaders(db):
    table = await (await Sitting.begin(db, ADA, BO, CY)).play("++-++")
    for seat in (0, 2):
        await table.do(VoteStop(seat))
    assert not table.game.ending
    assert (await table.do(VoteStop(1))).game.ending is Ending.STOPPED


async def test_a_vote_made_before_taking_the_lead_cannot_be_used_against_it(db):
    table = await (await Sitting.begin(db, ADA, BO)).do(VoteStop(0))
    await table.play("+++++")
    assert not (await table.do(VoteStop(1))).game.ending


async def test_leaving_does_not_turn_the_votes_into_a_majority(db):
    table = await (await Sitting.begin(db, ADA, BO, CY)).play("+++++")
    for action in (VoteStop(1), VoteStop(2), Leave(0)):
        await table.do(action)
    assert (table.game.ending, table.game.view().stop_votes) == (None, (0, 2))


async def test_a_vote_can_be_repeated_once_nobody_leads(db):
    table = await (await Sitting.begin(db, ADA, BO, CY, DI, PEOPLE[4])).play("+-+-+-+-")
    for seat in (0, 1, 2):
        await table.do(VoteStop(seat))
    with pytest.raises(Refused):
        await table.do(VoteStop(0))
    await table.play("+")
    assert (await table.do(VoteStop(0))).game.ending is Ending.STOPPED


@pytest.mark.parametrize(("turns", "wins"), [("-" * 4 + "+" * 7, 1), ("++++", 1), ("+++", 0)])
async def test_leaving_is_a_loss_once_half_the_pairs_are_taken(db, turns, wins):
    table = await (await Sitting.begin(db, ADA, BO)).play(turns)
    await table.do(Leave(1))
    assert [(await totals_of(db, p)).record for p in (ADA, BO)] == [(wins, 0, 0), (0, 0, wins)]


async def test_a_win_of_eight_to_nothing_is_a_win(db):
    await (await Sitting.begin(db, ADA, BO)).clear()
    assert (await totals_of(db, ADA)).wins == 1


@pytest.mark.parametrize("last", [Leave(0), VoteStop(0)])
async def test_the_last_person_among_computers_cannot_cancel_the_result(db, last):
    table = await (await Sitting.begin(db, ADA, BO, ROBOT)).play("++--+++")
    await table.do(Leave(1))
    await table.do(last)
    ada, bo = await totals_of(db, ADA), await totals_of(db, BO)
    assert (ada.points, ada.record, bo.record) == (2, (0, 0, 1), (0, 0, 1))


@pytest.mark.parametrize("restart", [False, True])
async def test_being_forgotten_gives_a_moderator_no_power_over_their_game(club, restart):
    staff = club.guild.create_role("Staff", permissions=Permissions(manage_messages=True))
    other = club.member("Max", roles=[staff])
    await club.deal(club.ada, club.bo, club.mod, pack="mini")
    await club.say(club.mod, "leave")
    assert "deleted" in text_of(
        await press(club.mod, await ask(club, club.mod, "pelman forget"), "Delete")
    )
    if restart:
        await club.restart()
    assert str(club.mod.id) not in str(await dump(club.env.bot.services.db))
    assert "no say" in await club.say(club.mod, "stop")
    assert "no say" in await club.say(club.mod, "kick", player=club.bo)
    assert await club.say(other, "stop") == "The game is stopped."
    assert club.sql("SELECT * FROM forgotten_seats") == []


async def test_an_account_that_is_forgotten_and_plays_elsewhere_yields_nothing_more(db):
    for _ in range(3):
        for _ in range(6):
            await beat(db, ADA, BO)
        assert (await totals_of(db, ADA)).skill.rating == 1100
        await forget(db, GUILD, BO.id)
        await beat(db, BO, CY)
    await beat(db, ADA, DI)
    assert (await totals_of(db, ADA)).skill.rating > 1100


@pytest.mark.parametrize("strong", [ADA, CY], ids=["at the limit", "rated 1100"])
async def test_forgetting_a_leaver_changes_nobody_elses_rating(db, strong):
    async def ratings(guild, forgets):
        for _ in range(6):
            await beat(db, strong, DI if strong is CY else CY, guild=guild)
        table = await Sitting.begin(db, ADA, BO, CY, guild=guild)
        await table.do(Leave(2))
        if forgets:
            await forget(db, guild, CY.id)
        await table.clear()
        return [(await totals_of(db, person, guild)).skill for person in (ADA, BO)]

    assert await ratings(GUILD, forgets=True) == await ratings(GUILD + 1, forgets=False)


async def test_a_solved_rebus_decides_the_game_but_adds_at_most_twelve(db):
    show = {"pack": "standard", "decks": 4, "jokers": True, "mode": "show", "puzzle": PUZZLE}
    table = await (await Sitting.begin(db, ADA, BO, **show)).play("+")
    await table.do(Solve(0, right=True))
    ada = await totals_of(db, ADA)
    assert (ada.points, ada.wins) == (13, 1)
    assert "108 points" in (await table.summary()).text
    assert "at most 12 points" in await table.details()


async def test_the_next_puzzle_is_always_one_of_twenty_and_never_the_last(db):
    rng, dealt = Random(0), []
    for _ in range(200):
        candidates = await puzzles.unused(db, GUILD)
        assert len(set(candidates)) >= 20 and not set(dealt[-1:]) & set(candidates)
        dealt.append(rng.choice(candidates))
        async with db.transaction() as tx:
            await puzzles.use(tx, GUILD, dealt[-1])
    assert max(Counter(dealt[:61]).values()) == 1


async def test_a_server_that_has_seen_all_but_one_puzzle_cannot_predict_the_next(club):
    for puzzle in puzzles.puzzles()[1:]:
        club.sql("INSERT INTO used_puzzles VALUES (?, ?)", club.guild.id, puzzle.id)
    assert len(await puzzles.unused(club.env.bot.services.db, club.guild.id)) == 20
    await club.deal(mode="show", pack="mini")
    candidates = await puzzles.unused(club.env.bot.services.db, club.guild.id)
    assert len(candidates) == 20 and club.dealt()[1].puzzle not in candidates


async def test_timing_out_against_a_computer_is_not_called_leaving(db):
    table = await Sitting.begin(db, ADA, ROBOT)
    while not table.game.ending:
        await (table.play("-") if table.game.mover else table.do(TimeOut(0)))
    assert (await table.summary()).text.startswith("### No winner: Ada ran out of time.")


async def test_games_begun_under_the_first_rules_replay_and_count_as_they_did(db, monkeypatch):
    seated = Game.seated
    monkeypatch.setattr(Game, "seated", lambda *a, **k: replace(seated(*a, **k), rules_version=1))
    stopped = await (await Sitting.begin(db, ADA, BO, CY)).play("+++++++")
    await (await stopped.do(VoteStop(1))).do(VoteStop(2))
    forfeited = await (await (await Sitting.begin(db, ADA, BO)).play("+++++++")).do(Leave(1))
    show = await Sitting.begin(db, ADA, BO, pack="standard", mode="show", puzzle=PUZZLE)
    await (await show.play("+")).do(Solve(0, right=True))
    monkeypatch.undo()

    ada = await totals_of(db, ADA)
    assert (stopped.game.ending, ada.points, ada.games) == (Ending.STOPPED, 26, 0)
    for table in (stopped, forfeited, show):
        *_, replayed = (await games.load(db, table.id, GUILD)).replay()
        assert replayed == table.game
