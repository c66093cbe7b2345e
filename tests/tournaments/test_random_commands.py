"""Random tournaments in which every player is a moderator, and tries every power."""

from collections import Counter
from random import Random

import pytest
from discord import Permissions

from tests.club import control, controls_of
from tests.tournaments.night import EDIT, PAUSE, board_points, is_tournaments

TOURNAMENTS = 2
POWERS = {"remove": 2, "admin": 1, "end": 1, "cancel": 0.5, "kick": 2, "stop": 2}
COMMANDS = {"match": 60, "miss": 15, "wait": 4, "leave": 1, "join": 1, **POWERS}


class RandomTournament:
    """Keeps its own account of who has confirmed an act."""

    def __init__(self, club, night, rng):
        self.club, self.night, self.rng = club, night, rng
        self.resigned, self.deleted = set(), set()

    @property
    def message(self):
        return next(each for each in reversed(self.club.said()) if is_tournaments(each))

    async def play(self):
        club, night, rng = self.club, self.night, self.rng
        await club.say(club.mod, "tournament", seats=rng.choice([2, 3]), rounds=2, minutes=20)
        for member in night.players:
            await night.press(member, "join", self.message)
        await night.start(self.message)
        while not control(self.message, "tournament_rematch"):
            if threads := night.playing():
                [command] = rng.choices(list(COMMANDS), COMMANDS.values())
                await self.run(command, rng.choice(threads), *rng.sample(night.players, 2))
            else:
                await club.wait(PAUSE)

    async def run(self, command, thread, member, target):
        club, night = self.club, self.night
        if command in POWERS:
            await self.try_power(command, thread, member, target)
        elif command == "wait":
            await club.wait(20)
        elif command in ("leave", "join"):
            if member not in self.deleted:
                await club.say(member, command, thread)
        elif command == "miss" and len(club.face_down(thread)) > 4:
            await club.miss(thread)
        elif night.is_playing(thread):
            await club.match(thread)

    async def try_power(self, power, thread, member, target):
        if member in self.deleted or member in self.resigned:  # they have nothing more to gain
            return
        before = self.stored()
        question = await self.ask(power, thread, member, target)
        assert self.stored() == before  # nothing happens without the red button
        if "you give up your own place" in question.content and self.rng.random() < 0.5:
            await member.click(question, custom_id=controls_of(question)[0].custom_id)
            await self.club.wait(EDIT)
            self.resigned.add(member)
            if power == "admin":
                self.deleted.add(target)
        elif controls_of(question) and "you give up" not in question.content:
            assert power == "admin" or "Manage" in question.content

    async def ask(self, power, thread, member, target):
        if power == "admin":
            return (await member.slash(thread, "pelman-admin remove", player=target)).response
        if power in ("kick", "stop"):
            options = {"player": target} if power == "kick" else {}
            return (await member.slash(thread, f"pelman {power}", **options)).response
        panel = (await self.night.click(member, "manage", self.message)).response
        if (custom_id := control(panel, f"tournament_ask_{power}")) is None:
            return panel
        if power != "remove":
            return (await member.click(panel, custom_id=custom_id)).response
        value = self.rng.choice(controls_of(panel)[0].options).value
        return (await member.select(panel, [value], custom_id=custom_id)).response

    def stored(self):
        tables = ("actions", "scores", "tournaments", "tournament_players", "acts")
        return [self.club.sql(f"SELECT * FROM {table}") for table in tables]

    def scores(self):
        """What each player's tables gave them, by user id."""
        return self.club.sql(
            "SELECT user_id, sum(score) / 120.0 FROM tournament_seats JOIN tournament_players"
            " USING (tournament_id, player) WHERE user_id AND NOT absent AND tournament_id ="
            " (SELECT max(id) FROM tournaments) GROUP BY user_id"
        )


@pytest.mark.parametrize("seed", range(2))
async def test_no_moderator_gains_from_a_power_or_uses_one_unnamed(club, night, seed):
    rng, expected, acts = Random(seed), Counter(), 0
    powers = Permissions(manage_messages=True, manage_guild=True)
    staff = club.guild.create_role("Staff", permissions=powers)
    night.players = [club.member(name, roles=[staff]) for name in ("Di", "Ed", "Flo", "Gus", "Hal")]
    for _ in range(TOURNAMENTS):
        tournament = RandomTournament(club, night, rng)
        await tournament.play()
        result = tournament.message.content
        for member in tournament.resigned - tournament.deleted:
            assert member.mention not in result
            assert f"🛡️ **{member.name}**" in result
        assert result.count("🛡️") == len(tournament.resigned)
        for user_id, score in tournament.scores():
            if club.members[user_id] not in tournament.resigned:
                expected[club.members[user_id].name] += score
        for member in tournament.deleted:
            del expected[member.name]
        assert +Counter(await board_points(club)) == pytest.approx(+expected, abs=0.01)
        acts += len(tournament.resigned)
    assert acts
