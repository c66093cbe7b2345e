"""A member at their private board, who knows only what that message has shown them."""

from random import Random

from tests.club import control, controls_of, labels_of
from tests.races.memory import Player
from tests.standings.history import ask, press


def next_tap(player, buttons):
    """Reads a board's buttons, as Discord's JSON, and returns the id of the one to tap."""
    cards = {each["custom_id"]: each for each in buttons if ":race_card:" in each["custom_id"]}
    for custom_id, each in cards.items():
        if each.get("emoji"):
            player.see(custom_id, each["emoji"]["name"])
    primary, success = 1, 3
    opened = next((key for key, each in cards.items() if each["style"] == primary), None)
    lying = [
        key
        for key, each in cards.items()
        if each["style"] not in (primary, success) and not each.get("disabled")
    ]
    return player.choose(lying, opened and (opened, player.known[opened]))


class Racer:
    def __init__(self, club, member, seed=0):
        self.club, self.member, self.player = club, member, Player(Random(seed))
        self.message = None

    async def run(self, command="daily", **options):
        self.message = await ask(self.club, self.member, f"pelman {command}", **options)
        return self

    async def press(self, message, label="Play"):
        self.message = (await press(self.member, message, label)).response
        return self

    @property
    def text(self):
        return self.message.content

    @property
    def labels(self):
        return labels_of(self.message)

    @property
    def playing(self):
        return control(self.message, "race_card") is not None

    @property
    def face_up(self):
        cards = controls_of(self.message)
        return {each.custom_id.split(":")[-1]: each.emoji.name for each in cards if each.emoji}

    async def tap(self, *labels):
        for label in labels:
            ids = (each.custom_id for each in controls_of(self.message))
            await self.click(next(each for each in ids if each.endswith(f":{label}")))

    async def click(self, custom_id):
        return await self.member.click(self.message, custom_id=custom_id)

    async def move(self):
        buttons = [each for row in self.message.components for each in row["components"]]
        await self.click(next_tap(self.player, buttons))

    async def take(self, pairs):
        """Plays until so many pairs have been taken."""
        while self.playing and self.labels.count("·") + 2 * ("✅" in self.text) < 2 * pairs:
            await self.move()

    async def finish(self, lose=0):
        """Plays perfectly, except that it repeats its first miss `lose` times."""
        while self.playing:
            await self.move()
            if lose and "❌" in self.text:
                missed = list(self.face_up)
                for label in missed * lose:
                    self._look()
                    await self.tap(label)
                lose = 0
        return self

    def _look(self):
        for each in controls_of(self.message):
            if each.emoji:
                self.player.see(each.custom_id, each.emoji.name)


async def daily(club, member, lose=0):
    return await (await Racer(club, member).run()).finish(lose)


async def start_race(club, member=None, **options):
    """Returns a function that gives the race's public message as it then is."""
    await club.say(member or club.ada, "race", **{"pairs": 4} | options)
    message_id = club.said()[-1].id
    return lambda: next(each for each in club.said() if each.id == message_id)


async def join(club, member, race):
    return await Racer(club, member, seed=member.id).press(race())


def par(club):
    return club.sql("SELECT par FROM races ORDER BY id DESC")[0][0]


def flips(club):
    return club.sql("SELECT count(*) FROM actions WHERE action LIKE '[\"flip\"%'")[0][0]
