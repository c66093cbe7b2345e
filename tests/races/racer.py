"""A member at their private board, who knows only what that message has shown them."""

import re
from random import Random

from bot.tables.verdict import REACTION_SECONDS
from tests.club import control, controls_of, labels_of, text_on
from tests.races.memory import Player
from tests.standings.history import ask, press


def next_tap(player, text, buttons):
    """Reads a board's text and the JSON of its buttons, and returns the id of the one to tap."""
    cards = {each["custom_id"]: each for each in buttons if ":race_card:" in each["custom_id"]}
    for custom_id, each in cards.items():
        if each.get("emoji"):
            player.see(custom_id, each["emoji"]["name"])
    opened = next((key for key in cards if f"👀 **{key.rpartition(':')[2]}**" in text), None)
    success = 3
    lying = [
        key
        for key, each in cards.items()
        if key != opened and each["style"] != success and not each.get("disabled")
    ]
    return player.choose(lying, opened and (opened, player.known[opened]))


class Racer:
    def __init__(self, club, member, seed=0):
        self.club, self.member, self.player = club, member, Player(Random(seed))
        self.message = self._last = None

    async def run(self, command="daily", **options):
        self.message = await ask(self.club, self.member, f"pelman {command}", **options)
        return self

    async def press(self, message, label="Play"):
        self.message = (await press(self.member, message, label)).response
        return self

    @property
    def text(self):
        return text_on(self.message)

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
        """Returns the last tap's result."""
        for label in labels:
            ids = (each.custom_id for each in controls_of(self.message))
            result = await self.click(next(each for each in ids if each.endswith(f":{label}")))
        return result

    async def click(self, custom_id):
        if custom_id == self._last:  # so that it does not count as a double tap
            await self.club.wait(REACTION_SECONDS)
        self._last = custom_id
        return await self.member.click(self.message, custom_id=custom_id)

    async def move(self):
        buttons = [each for row in self.message.components for each in row.get("components", ())]
        await self.click(next_tap(self.player, self.text, buttons))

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
                    self.look()
                    await self.tap(label)
                lose = 0
        return self

    def look(self):
        for each in controls_of(self.message):
            if each.emoji:
                self.player.see(each.custom_id, each.emoji.name)


async def daily(club, member, lose=0):
    return await (await Racer(club, member).run()).finish(lose)


async def practise(club, member, lose=0):
    return await (await Racer(club, member).run("practice", pairs=4)).finish(lose)


async def start_race(club, member=None, **options):
    """Returns a function that gives the race's public message as it then is."""
    await club.say(member or club.ada, "race", **{"pairs": 4} | options)
    race_id = control(club.said()[-1], "race").rpartition(":")[2]

    def is_its_message(message):
        ids = {each.custom_id for each in controls_of(message)}
        return ids & {f"pelman:race:{race_id}", f"pelman:review:{race_id}"}

    return lambda: next(filter(is_its_message, reversed(club.said())))


async def join(club, member, race):
    return await Racer(club, member, seed=member.id).press(race())


async def played(club, member, race, lose=0):
    return await (await join(club, member, race)).finish(lose)


async def end_race(member, race, label=None):
    """Presses `End race`, and confirms if it may. Returns the question or the refusal."""
    end = "End duel" if "Duel" in text_on(race()) else "End race"
    answer = (await press(member, race(), end)).response
    text = text_on(answer)
    if labels_of(answer):
        await press(member, answer, label or end)
    return text


def names(text):
    """The mark and the name in each line of standings."""
    return re.findall(r"^(\S+|` ?\S+`) \*\*(\w+)\*\* ·", text, re.MULTILINE)


def notified(club):
    """The id of each member whom a new message in a channel has notified, in order."""
    sent = (r.json for r in club.env.http_requests if r.method == "POST" and "/channels" in r.path)
    return [int(user) for body in sent for user in body["allowed_mentions"].get("users", ())]


def par(club):
    return club.sql("SELECT par FROM races ORDER BY id DESC")[0][0]


def flips(club):
    return club.sql("SELECT count(*) FROM actions WHERE action LIKE '[\"flip\"%'")[0][0]
