"""A games night on SimCord: the members of a `Club` play a tournament, as they would on Discord."""

import re

from bot.game.rules import TIME_OUTS_TO_REMOVE
from tests.club import control, controls_of, text_of

NOTICE = 30
PAUSE = 15
EDIT = 2  # the longest that the public message may be behind


class Night:
    """`club.mod` organises it, and does not play."""

    def __init__(self, club):
        self.club = club
        self.players = []

    async def sign_up(self, people=4, **options):
        club = self.club
        answer = await club.say(club.mod, "tournament", **options)
        for _ in range(people):
            await self.press(self.newcomer(), "join")
        await club.wait(EDIT)
        return answer

    async def begin(self, people=4, **options):
        await self.sign_up(people, **options)
        await self.start()

    async def start(self, message=None):
        await self.press(self.club.mod, "begin", message)
        await self.club.wait(NOTICE + EDIT)

    async def begin_with_moderator(self, people=3, **options):
        """`club.mod` plays too, and is the last of `players`."""
        await self.sign_up(people, **options)
        await self.press(self.club.mod, "join")
        self.players.append(self.club.mod)
        await self.start()

    def newcomer(self):
        self.players.append(self.club.member(f"P{len(self.players) + 1:03}"))
        return self.players[-1]

    def messages(self):
        return [each for each in self.club.boards() if is_tournaments(each)]

    @property
    def message(self):
        [message] = self.messages()
        return message

    @property
    def text(self):
        return self.message.content

    async def click(self, member, action, message=None):
        message = message or self.message
        return await member.click(message, custom_id=control(message, f"tournament_{action}"))

    async def press(self, member, action, message=None):
        return text_of(await self.click(member, action, message))

    async def manage(self, *actions, member=None):
        """Opens the panel and presses these buttons on it in turn. Returns the last text."""
        member = member or self.club.mod
        result = await self.click(member, "manage")
        for action in actions:
            result = await self.click(member, action, result.response)
        return text_of(result)

    async def remove(self, target, member=None):
        """Returns the last text, which is the refusal if there is nothing to confirm."""
        member = member or self.club.mod
        asked = await self.ask_to_remove(target, member)
        if not controls_of(asked.response):
            return text_of(asked)
        return await self.press(member, "remove", asked.response)

    async def ask_to_remove(self, target, member=None):
        member = member or self.club.mod
        panel = (await self.click(member, "manage")).response
        menu = controls_of(panel)[0]
        [value] = [each.value for each in menu.options if each.label == target.name]
        return await member.select(panel, [value], custom_id=menu.custom_id)

    def threads(self):
        return self.club.channel.threads

    def calls(self, thread):
        return [each for each in self.club.said(thread) if control(each, "tournament_standings")]

    def seated(self, thread):
        """Who was last called to a thread."""
        mentioned = re.findall(r"<@(\d+)>", self.calls(thread)[-1].content)
        return [self.club.members[int(user_id)] for user_id in mentioned]

    def thread_of(self, member):
        return next(thread for thread in self.playing() if member in self.seated(thread))

    def is_playing(self, thread):
        """Whether the thread's newest board names someone to move."""
        boards = [each for each in self.club.boards(thread) if each not in self.calls(thread)]
        return bool(boards and "⏳" in boards[-1].content)

    def playing(self):
        return [thread for thread in self.threads() if self.is_playing(thread)]

    async def play_table(self, thread, winner=None, absent=()):
        """`winner` takes every pair and the others miss. The turns of those `absent` run out."""
        club = self.club
        winner = winner or next(each for each in self.seated(thread) if each not in absent)
        turns_to_miss = TIME_OUTS_TO_REMOVE * len(absent)
        calls = len(self.calls(thread))  # another table may follow in this thread at once
        while self.is_playing(thread) and len(self.calls(thread)) == calls:
            mover = club.mover(thread)
            if mover in absent:
                turns_to_miss -= 1
                while self.is_playing(thread) and club.mover(thread) == mover:
                    await club.wait(5)
            elif mover == winner and not turns_to_miss:
                await club.match(thread)
            else:
                await club.miss(thread)

    async def keep_playing(self, seconds):
        """Nobody takes a pair, and nobody times out."""
        for _ in range(seconds // 15):
            for thread in self.playing():
                await self.club.miss(thread)
            await self.club.wait(15)

    async def play_round(self):
        """At each table, whoever signed up first wins."""
        for thread in self.playing():
            await self.play_table(thread, min(self.seated(thread), key=self.players.index))
        await self.club.wait(EDIT)

    async def match_out(self):
        """Lets the mover at each table take every pair. It needs no message but the boards."""
        for thread in self.threads():
            while self.is_playing(thread):
                await self.club.match(thread)

    async def standings(self, member=None):
        """The first page as a member reads it: each name, and its score."""
        return scores_in(await self.press(member or self.club.mod, "standings"))


async def board_points(club, period="all"):
    """Each name on the leaderboard of tournaments, and its points."""
    return scores_in(await club.say(club.ada, "leaderboard", by="tournaments", period=period))


def scores_in(text):
    return {name: float(score) for name, score in re.findall(r"\*\*(.+?)\*\* · ([\d.]+)", text)}


def is_tournaments(message):
    return any(control(message, f"tournament_{each}") for each in ("manage", "rematch"))
