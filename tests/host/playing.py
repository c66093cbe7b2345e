"""One person's game against a running bot, played from the picture's alt text."""

import re
import socket
from itertools import combinations

from tests.loopback import until


def ranks_shown(alt_text):
    return dict(re.findall(r"([A-Z]\d+) (\w+) of ", alt_text))


def face_down(alt_text):
    runs = re.findall(r"([A-Z])(\d+)(?:-[A-Z](\d+))?", alt_text.partition("Face down:")[2])
    return [f"{row}{n}" for row, a, b in runs for n in range(int(a), int(b or a) + 1)]


def is_match(ranks):
    return len(ranks) == 2 and len(set(ranks.values())) == 1


def best_turn(labels, ranks):
    """A pair that is known, or else new cards."""
    known = [label for label in labels if label in ranks]
    pairs = (pair for pair in combinations(known, 2) if ranks[pair[0]] == ranks[pair[1]])
    return next(pairs, sorted(labels, key=ranks.__contains__)[:2])


class Solo:
    def __init__(self, server):
        self.channel = server.world.add_channel(server.world.add_guild())
        self.player = server.person("Ann")
        self.ranks = {}  # of the cards seen, by label

    @property
    def alt_text(self):
        pictures = [file for message in self.channel.bot_messages for file in message.attachments]
        return pictures[-1].description or "" if pictures else ""

    @property
    def face_up(self):
        return ranks_shown(self.alt_text)

    @property
    def over(self):
        return self.channel.message_with("Rematch")

    async def deal(self):
        await self.player.slash(self.channel, "pelman start", pack="mini").answered()
        self.player.click(await until(lambda: self.channel.message_with("Deal")), "Deal")
        await until(lambda: self.channel.message_with("More") and "Face down" in self.alt_text)
        self.labels = face_down(self.alt_text)

    async def flip(self, *labels):
        self.player.type(self.channel, " ".join(labels))
        await until(lambda: self.over or set(labels) <= set(self.face_up))
        self.ranks |= self.face_up
        if is_match(self.face_up):
            self.labels = [label for label in self.labels if label not in self.face_up]

    async def finish(self):
        """Plays on from between two turns."""
        while not self.over:
            await self.flip(*best_turn(self.labels, self.ranks))
            if not self.labels:
                await until(lambda: self.over)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]
