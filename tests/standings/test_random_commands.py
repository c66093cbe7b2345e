"""Random play in which every player is a moderator, and tries every command."""

from collections import Counter
from random import Random

import pytest
from discord import Permissions

from bot.game.seats import people
from bot.store import games
from tests.playing import flip_of, two_cards
from tests.standings.history import ask, press

GAMES = 8
COMMANDS = {"match": 8, "miss": 5, "time out": 2, "stop": 6, "kick": 4, "leave": 1, "forget": 2}
PAIRS = 8


class RandomGame:
    """Keeps its own account of what each player has won and agreed to."""

    def __init__(self, club, rng, players):
        self.club, self.rng, self.players = club, rng, players
        self.pairs = Counter()  # by seat, taken while two people were seated
        self.agreed = set()  # seats that voted to stop, and have not scored since
        self.idle = set()  # seats whose last turn timed out

    async def play(self):
        club, rng = self.club, self.rng
        options = {"computers": rng.choice([0, 0, 1]), "rounds": rng.choice([1, 1, 2])}
        await club.deal(*self.players, pack="mini", board="text", **options)
        [(self.id,)] = club.sql("SELECT max(id) FROM games")
        game = await self.stored()
        while not game.ending:
            [command] = rng.choices(list(COMMANDS), COMMANDS.values())
            await self.run(command, game)
            before, game = game, await self.stored()
            self.check_step(command, before, game)
        await club.wait(10)
        return game

    async def stored(self):
        club = self.club
        *_, game = (await games.load(club.env.bot.services.db, self.id, club.guild.id)).replay()
        return game

    async def run(self, command, game):
        club = self.club
        seat, target = self.rng.sample(range(len(self.players)), 2)
        member = self.players[seat]
        if command == "forget":
            if not game.seats[seat].present:
                await press(member, await ask(club, member, "pelman forget"), "Delete")
        elif command == "kick":
            await club.say(member, "kick", player=self.players[target])
        elif command in ("stop", "leave"):
            await club.say(member, command)
            if command == "stop":
                self.agreed.add(seat)
        elif game.mover is None or not game.seats[game.mover].human:
            await club.wait(2)
        elif command == "time out":
            self.idle.add(game.mover)
            await club.wait(game.turn_seconds)
        else:
            self.idle.discard(game.mover)
            matching = command == "match" or len(game.lying) <= 4
            labels = flip_of(game, *two_cards(game, matching)).labels
            await self.players[game.mover].send(club.channel, " ".join(map(str, labels)))

    def check_step(self, command, before, after):
        for index, (was, now) in enumerate(zip(before.seats, after.seats, strict=True)):
            assert now.total.pairs >= was.total.pairs
            if now.time_outs > was.time_outs:
                self.idle.add(index)
            if now.total.pairs > was.total.pairs and now.human:
                self.agreed.discard(index)
                if len(people(before.seats)) >= 2:
                    self.pairs[index] += now.total.pairs - was.total.pairs
            if command == "kick" and was.present and not now.present:
                assert index in self.idle

    def check_results(self, game):
        """Returns how the game ended."""
        rows = self.club.sql("SELECT seat, points, outcome FROM results WHERE game_id = ?", self.id)
        assert +Counter({seat: points for seat, points, _ in rows}) == self.pairs

        outcomes = {seat: outcome for seat, _, outcome in rows if outcome}
        humans = dict(enumerate(game.seats[: len(self.players)]))
        seated = {index: seat.points for index, seat in humans.items() if seat.present}
        if outcomes:
            best = max(seat.points for seat in game.seats if seat.present)
            assert outcomes.keys() == humans.keys()
            for index, outcome in outcomes.items():
                assert (outcome == "left") == (index not in seated)
                assert (outcome in ("won", "shared")) == (seated.get(index) == best)
            return "counted"
        if len(seated) >= 2:  # only a vote can have ended it
            leaders = {index for index in seated if seated[index] == max(seated.values())}
            assert 2 * len(self.agreed & seated.keys()) > len(seated)
            assert leaders <= self.agreed or leaders == seated.keys()
            return "agreed"
        assert 2 * sum(seat.points for seat in game.seats) < PAIRS
        assert sum(seat.total.turns >= 3 for seat in humans.values()) < 2
        return "too short"


@pytest.mark.parametrize("seed", range(3))
async def test_no_command_cancels_a_loss_or_takes_away_pairs(club, seed):
    rng, endings = Random(seed), Counter()
    staff = club.guild.create_role("Staff", permissions=Permissions(manage_messages=True))
    members = [club.member(name, roles=[staff]) for name in ("Di", "Ed", "Flo", "Gus")]
    for _ in range(GAMES):
        table = RandomGame(club, rng, rng.sample(members, rng.randint(2, 4)))
        endings[table.check_results(await table.play())] += 1
    assert endings["counted"] and endings["agreed"]
