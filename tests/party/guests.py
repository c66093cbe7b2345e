"""Plays a party on SimCord as its guests would: they know only what the board has shown them."""

import re

from discord import ButtonStyle

from tests.club import control, controls_of, labels_of, text_on


class Guests:
    def __init__(self, club, channel=None, partners=()):
        """`partners` are the pairs of a word list."""
        self.club, self.channel = club, channel or club.channel
        self._partner = {a: b for pair in partners for a, b in (pair, pair[::-1])}
        self._seen = {}  # where each face was first shown

    async def start(self, starter=None, **options):
        starter = starter or self.club.ada
        await self.club.say(starter, "party", self.channel, **options)
        await self.club.press(starter, "party_start", self.channel)
        await self.club.wait(0)
        return self

    @property
    def board(self):
        return self.club.board(self.channel)

    @property
    def text(self):
        return text_on(self.board)

    @property
    def over(self):
        return control(self.board, "party_again") is not None

    @property
    def asking(self):
        return self.text.startswith("❓")

    @property
    def cards(self):
        """Each card's button, by its coordinate."""
        buttons = (each for each in controls_of(self.board) if ":party_card:" in each.custom_id)
        return {each.custom_id.rpartition(":")[2]: each for each in buttons}

    @property
    def face_up(self):
        labels = dict(zip(self.cards, labels_of(self.board), strict=False))
        return {
            spot: labels[spot] or str(each.emoji)
            for spot, each in self.cards.items()
            if labels[spot] not in (spot, "·")
        }

    @property
    def hint(self):
        blue = (spot for spot, each in self.cards.items() if each.style is ButtonStyle.primary)
        return [spot for spot in blue if spot not in self.face_up]

    @property
    def right(self):
        [face] = self.face_up.values()
        return self._seen[self._partner.get(face, face)]

    @property
    def wrong(self):
        others = (spot for spot, each in self.cards.items() if not each.disabled)
        return next(spot for spot in others if spot not in (self.right, *self.face_up))

    def look(self):
        if self.text.startswith("👀"):
            self._seen |= {face: spot for spot, face in self.face_up.items()}

    async def tap(self, member, spot):
        return await member.click(self.board, custom_id=self.cards[spot].custom_id)

    async def step(self):
        """Waits until the board shows another step, or its hint."""
        self.look()
        before = self._step
        for _ in range(2000):
            await self.club.wait(0.5)
            if self._step != before:
                return self.look()
        raise AssertionError("the party did not go on")

    async def to_question(self):
        """Watches until a question is asked. Returns False if the party ends first."""
        while not (self.asking or self.over):
            await self.step()
        return self.asking

    async def answer(self, right=(), wrong=()):
        """Answers the next question, in this order, and waits for its pair."""
        assert await self.to_question()
        spots = [(member, self.right) for member in right] + [(m, self.wrong) for m in wrong]
        for member, spot in spots:
            await self.club.wait(0.25)
            await self.tap(member, spot)
        while self.asking:
            await self.step()

    async def play_out(self, right=(), wrong=()):
        while await self.to_question():
            await self.answer(right, wrong)

    async def points(self, member):
        answer = await self.club.press(member, "party_score", self.channel)
        found = re.match(r"\*\*(\d+) points?\*\*", text_on(answer.response))
        return int(found[1]) if found else None

    @property
    def _step(self):
        return self.over, self.face_up, self.hint, self.text[0]
