"""What goes on record, for every way that a round or a game can end."""

from collections import Counter, defaultdict
from itertools import pairwise
from random import Random

import pytest

from bot.game.actions import Flip, Kick, Leave, Stop, TimeOut
from bot.game.seats import Computer, Level
from bot.game.view import Event
from bot.standings.rules.counting import Solo
from bot.standings.rules.totals import Totals
from bot.standings.store import scores, seasons
from bot.standings.store.rankings import Competition
from bot.store import games
from tests.playing import flip_of
from tests.standings.records import ADA, BO, CY, GUILD, NOW, PEOPLE, Sitting, beat, dump, totals_of

ROBOT = Computer(Level.EASY)


async def test_a_round_counts_at_once_and_survives_a_stop(db):
    table = await Sitting.begin(db, ADA, BO, rounds=2)
    await table.play("-+-")
    await table.clear()
    assert [(await totals_of(db, p)).points for p in (ADA, BO)] == [7, 1]
    await table.deal()
    await table.play("--++")
    await table.do(Stop())
    ada = await totals_of(db, ADA)
    assert (ada.points, ada.rounds, ada.games) == (7, 2, 0)


async def test_a_shared_win_goes_to_both(db):
    table = await Sitting.begin(db, ADA, BO)
    await table.warm_up()
    await table.play("++++-++++")
    for person in (ADA, BO):
        record = await totals_of(db, person)
        assert (record.record, record.skill.rating) == ((0, 1, 0), 1000)


async def test_a_forfeit_records_the_win_the_ratings_and_the_pairs_so_far(db):
    table = await Sitting.begin(db, ADA, BO)
    await table.warm_up()
    await table.play("+++")
    await table.do(Leave(0))
    ada, bo = await totals_of(db, ADA), await totals_of(db, BO)
    assert (ada.record, bo.record) == ((0, 0, 1), (1, 0, 0))
    assert ada.skill.rating < 1000 < bo.skill.rating
    assert (ada.points, bo.points, ada.rounds, bo.rounds) == (3, 0, 1, 1)


@pytest.mark.parametrize(("turns", "wins"), [("-----", 0), ("------", 1)])
async def test_two_people_need_three_turns_each(db, turns, wins):
    table = await Sitting.begin(db, ADA, BO)
    await table.play(turns)
    await table.do(Leave(1))
    assert (await totals_of(db, ADA)).wins == wins


async def test_a_leader_who_leaves_keeps_the_points_and_ranks_last(db):
    table = await Sitting.begin(db, ADA, BO, CY, rounds=2)
    await table.warm_up()
    await table.play("++++++")
    await table.do(Leave(0))
    await table.clear()
    await table.deal()
    await table.clear()
    ada, bo, cy = [await totals_of(db, person) for person in (ADA, BO, CY)]
    assert (ada.points, ada.rounds, bo.rounds) == (6, 1, 2)
    assert ada.skill.rating < min(1000, bo.skill.rating, cy.skill.rating)


async def test_a_kick_leaves_points_but_no_win_or_rating(db):
    table = await Sitting.begin(db, ADA, BO, CY)
    await table.warm_up()
    await table.do(Kick(2))
    await table.clear()
    ada = await totals_of(db, ADA)
    assert (ada.points, ada.games, ada.skill.games) == (8, 0, 0)


async def test_one_person_and_computers_leave_no_record(db):
    await beat(db, ADA, ROBOT, ROBOT)
    assert await totals_of(db, ADA) == Totals()


async def test_a_computer_takes_the_win_from_people_but_no_rating(db):
    table = await Sitting.begin(db, ADA, BO, ROBOT)
    await table.warm_up()
    await table.play("+--")
    await table.clear()
    ada, bo = await totals_of(db, ADA), await totals_of(db, BO)
    assert (ada.wins, bo.wins) == (0, 0)
    assert ada.skill.rating - 1000 == 1000 - bo.skill.rating > 0
    assert len((await dump(db))["results"]) == 2


async def test_leaving_a_person_with_a_computer_dodges_no_loss(db):
    table = await Sitting.begin(db, ADA, BO, ROBOT)
    await table.warm_up()
    await table.do(Leave(1))
    await table.clear()
    assert (await totals_of(db, BO)).skill.rating < 1000
    assert (await totals_of(db, ADA)).points == 0


async def test_servers_months_and_seasons_are_kept_apart(db):
    await beat(db, ADA, BO)
    await seasons.close(db, GUILD, 1, ADA, NOW)
    await beat(db, ADA, BO)
    await beat(db, ADA, BO, now=NOW + 16 * 86400)  # the first second of May
    await beat(db, ADA, BO, guild=GUILD + 1)
    wins = {"all": 3, "2031-04": 2, "2031-05": 1, "1": 1, "2": 2}
    assert {period: (await totals_of(db, ADA, period=period)).wins for period in wins} == wins
    assert (await totals_of(db, ADA, guild=GUILD + 1)).wins == 1


async def test_solo_keeps_the_best_classic_game_and_a_time_out_costs_a_turn(db):
    await (await Sitting.begin(db, ADA)).clear()
    assert await totals_of(db, ADA) == Totals()

    table = await Sitting.begin(db, ADA, pack="standard", layout="compact")
    await table.do(Flip(0, flip_of(table.game, 0).labels, millis=1500))
    await table.do(TimeOut(0))
    await table.clear()
    table = await Sitting.begin(db, ADA, pack="standard")
    await table.play("--")
    await table.clear()
    assert await totals_of(db, ADA) == Totals(solo=Solo(27, 1500))


async def play_anyhow(db, rng):
    players = [*rng.sample(PEOPLE[:6], rng.randint(1, 4)), *[ROBOT] * rng.choice([0, 0, 1])]
    rule = rng.choice(["rank", "colour", "zebra"])
    options = {"rounds": rng.randint(1, 3), "ties": rng.choice(["share", "playoff"])}
    table = await Sitting.begin(db, *players, seed=rng.random(), matching=rule, **options)
    while not (game := table.game).ending:
        seat = rng.choice([index for index, seat in enumerate(game.seats) if seat.present])
        if rng.random() < 0.012:
            await table.do(rng.choice([Leave(seat), Leave(seat), Kick(seat), Stop()]))
        elif game.mover is None:
            await table.deal()
        elif rng.random() < 0.03:
            await table.do(TimeOut(game.mover))
        elif len(game.lying) > 4 and rng.random() < 0.6:
            await table.do(flip_of(game, *rng.sample(game.lying, 2)))
        else:
            await table.play("+")
    return table.id


async def test_stored_games_rebuild_the_totals(db):
    """What counts is worked out afresh here, from the rules as the docs give them."""
    rng, rebuilt, endings = Random(4), defaultdict(Counter), set()
    for game_id in [await play_anyhow(db, rng) for _ in range(60)]:
        for before, game in pairwise((await games.load(db, game_id, GUILD)).replay()):
            people = [seat for seat in game.seats if seat.human]
            two_were, two_are = (
                sum(s.human and s.present for s in each.seats) >= 2 for each in (before, game)
            )
            finished = game.rounds_finished > before.rounds_finished and two_are
            forfeited = (
                game.news.event in (Event.LEFT, Event.REMOVED, Event.KICKED, Event.STOPPED)
                and before.mover is not None
                and two_were
                and (game.ending or not two_are)
                and any(seat.round.pairs for seat in game.seats)
            )
            for seat in people if finished or forfeited else ():
                for figure in ("points", "chances", "recalled"):
                    rebuilt[seat.user_id][figure] += getattr(seat.round, figure)
        endings.add(game.ending)
        half_taken = sum(seat.points for seat in game.seats) >= 4
        if len(people) >= 2 and (half_taken or sum(seat.total.turns >= 3 for seat in people) >= 2):
            for winner in game.winners:
                rebuilt[game.seats[winner].user_id].update(wins=1, shared=len(game.winners) > 1)

    assert len(endings) == 4
    for person in PEOPLE[:6]:
        stored = await totals_of(db, person)
        for figure in ("points", "chances", "recalled", "wins", "shared"):
            assert getattr(stored, figure) == rebuilt[person.id][figure], figure
        assert stored.wins and stored.recalled


async def test_a_score_that_is_taken_back_leaves_the_others(db):
    daily = Competition.DAILY
    async with db.transaction() as tx:
        await scores.add(tx, GUILD, daily, {ADA.id: 5}, NOW)
        may = await scores.add(tx, GUILD, daily, {ADA.id: 7}, NOW + 16 * 86400)
        await scores.take_back(tx, GUILD, daily, ADA.id, 7, ["all", *may])
    rows = await db.read("SELECT period, score, results FROM scores ORDER BY period")
    assert rows == [("1", 5, 1), ("2031-04", 5, 1), ("all", 5, 1)]
