"""Members who use whatever commands are synced, and whatever controls their messages have.

Random presses alone would seldom finish a game. So members also join what is open, and make good
moves: at a table by reading the database, and on a private board from memory.
"""

import asyncio
import copy
from collections import Counter, deque
from contextlib import suppress
from random import Random

from bot.discord_ui.message import parse_control_id
from tests.loopback.model import walk
from tests.playing import flip_of, two_cards
from tests.wire import stored
from tests.wire.random_play import values

_LOCALES = ("en-US", "en-US", "es-ES", "de", "ja", "fr")
_ADMIN = ("manage_messages", "manage_guild")
_IN_THREADS = ("create_public_threads", "send_messages_in_threads")
_BUTTON, _SELECT = 2, 3
_GREEN = 3  # the style of a match
# These end something. Used as often as the rest, they would let little be played to its end.
_ENDING = ("stop", "leave", "kick", "cancel", "remove", "forget")
_TAKING_PART = {"join": 6, "tournament_join": 5, "deal": 2, "tournament_begin": 2, "race": 1}
_ANSWER_SECONDS = 3
_SHORT = (
    ("pelman start", {"pack": "mini", "reveal_seconds": 2}),
    ("pelman start", {"pack": "pictures", "pairs": 4, "board": "buttons", "rounds": 2}),
    ("pelman start", {"pack": "pictures", "pairs": 4, "turn_seconds": 10, "thread": True}),
    ("pelman start", {"mode": "show", "thread": True}),
    ("pelman race", {"minutes": 1, "pairs": 4}),
    ("pelman practice", {"pairs": 4}),
    ("pelman race", {"days": 1, "pairs": 4}),
    ("pelman tournament", {"rounds": 2, "seats": 2, "minutes": 2}),
    ("pelman-admin add-pack", {"name": "words"}),
)


def action_of(part):
    return parse_control_id(part.get("custom_id", ""))[0]


def usable(message):
    return [p for p in walk(message.components) if "custom_id" in p and not p.get("disabled")]


class Community:
    """One server. `used` counts the commands and controls that were used, in all servers."""

    def __init__(self, server, bot, rng, used: Counter):
        self.server, self.bot, self.used = server, bot, used
        self.guild = server.world.add_guild()
        for _ in range(2):
            server.world.add_channel(self.guild)
        self.people = [
            server.person(f"Member_{n}", *_IN_THREADS, *(_ADMIN if n < 2 else ()), locale=locale)
            for n, locale in enumerate(_LOCALES)
        ]
        self.members = [Member(self, person, Random(rng.random())) for person in self.people]
        self.interactions = []

    @property
    def channels(self):
        return list(self.guild.channels.values())

    def commands(self):
        listed = self.server.application.commands
        return {f"{top['name']} {each['name']}": each for top in listed for each in top["options"]}


class Member:
    def __init__(self, community, person, rng):
        self._community, self._person, self._rng = community, person, rng
        self._interactions = deque(maxlen=12)
        self._old_messages = deque(maxlen=5)
        self._faces = {}  # of cards on private boards, by control id

    async def live(self):
        actions = {
            self._move: 30,
            self._play_in_private: 5,
            self._take_part: 25,
            self._use_a_control: 26,
            self._run_a_command: 12,
            self._open_something_short: 4,
            self._press_an_old_button: 1,
            self._type: 4,
            self._leave_and_forget: 0.2,
        }
        while True:
            await asyncio.sleep(self._rng.uniform(0.1, 0.9))
            [action] = self._rng.choices(list(actions), list(actions.values()))
            # Its channel, message or button has just gone, or the bot did not answer.
            with suppress(LookupError, TimeoutError):
                if self._community.server.gateway.shards:
                    await action()

    async def _run_a_command(self):
        community, rng = self._community, self._rng
        commands = community.commands()
        name, channel = self._seldom_used(list(commands)), rng.choice(community.channels)
        options = values.options_for(rng, commands[name], community.people)
        for option in commands[name].get("options", ()):
            if option.get("autocomplete") and option["name"] in options and rng.random() < 0.8:
                typing = self._person.autocomplete(channel, name, **{option["name"]: ""})
                if choices := (await typing.answered(_ANSWER_SECONDS)).choices:
                    options[option["name"]] = rng.choice(choices)["value"]
        await self._follow(name, self._person.slash(channel, name, **options))

    async def _open_something_short(self):
        command, options = self._rng.choice(_SHORT)
        channel = self._rng.choice(self._community.channels)
        await self._follow(command, self._person.slash(channel, command, **options))

    async def _use_a_control(self):
        controls = self._controls()
        await self._use(*self._rng.choice(controls[self._seldom_used(list(controls))]))

    async def _take_part(self):
        [action] = self._rng.choices(list(_TAKING_PART), list(_TAKING_PART.values()))
        await self._use(*self._rng.choice(self._controls()[action][-3:]))

    async def _press_an_old_button(self):
        message = self._rng.choice(self._old_messages)
        await self._use(message, self._rng.choice(usable(message)))

    async def _leave_and_forget(self):
        """Only someone with no seat may be forgotten, and chance seldom leaves anyone so."""
        for channel in self._community.channels:
            await self._follow("pelman leave", self._person.slash(channel, "pelman leave"))
        asked = await self._person.slash(channel, "pelman forget").answered(_ANSWER_SECONDS)
        await self._use(asked.reply, self._rng.choice(usable(asked.reply)))

    async def _type(self):
        rng, mention = self._rng, self._community.server.world.bot.mention
        channel = rng.choice(self._community.channels)
        for _ in range(rng.choice((1, 1, 5))):
            self._person.type(channel, rng.choice((*values.TEXTS, mention, f"{mention} a2")))

    async def _move(self):
        database, rng = self._community.bot.database, self._rng
        sql = (
            "SELECT id, channel_id FROM tables JOIN seats ON game_id = id"
            " WHERE user_id = ? AND channel_id NOT NULL"
        )
        for game_id, channel_id in stored.rows(database, sql, self._person.id):
            game = stored.latest(database, game_id)
            mover = None if game.mover is None else game.seats[game.mover]
            if mover and mover.user_id == self._person.id and len(game.lying) > 1:
                labels = flip_of(game, *_good_cards(game, rng)).labels
                await self._flip(self._community.guild.channels[channel_id], labels)

    async def _flip(self, channel, labels):
        way, text = self._rng.random(), " ".join(map(str, labels))
        if way < 0.4:
            self._community.used["typed move"] += 1
            self._person.type(channel, text)
        elif way < 0.5:
            await self._follow(
                "pelman flip", self._person.slash(channel, "pelman flip", cards=text)
            )
        else:
            for label in labels:
                board = self._newest_with(channel, "more")
                keys = [str(label)] if board.component(str(label)) else [label.row, label.column]
                for key in keys:
                    await self._use(board, board.component(str(key)) or {})

    async def _play_in_private(self):
        boards = [m for m in self._visible() if "race_card" in map(action_of, usable(m))]
        board = self._rng.choice(boards[-2:])
        for _ in range(self._rng.choice((3, 20, 70))):
            await self._use(board, self._best_card(board))
            await asyncio.sleep(0.05)

    def _best_card(self, board):
        faces, face_up, opened = self._faces, None, None
        cards = [part for part in walk(board.components) if action_of(part) == "race_card"]
        for card in cards:
            card_id, label = card["custom_id"], card.get("label") or ""
            name = card_id.rpartition(":")[2]
            if label.strip("\u2800") != name:
                faces[card_id] = str(card.get("emoji") or label)
            if f"👀 **{name}**" in board.text:
                face_up, opened = faces[card_id], card
        lying = (card for card in cards if not card.get("disabled") and card["style"] != _GREEN)
        left = [card for card in lying if card is not opened]
        seen = Counter(faces.get(card["custom_id"]) for card in left)
        wanted = {face_up} if face_up else {face for face in seen if face and seen[face] > 1}
        known = [card for card in left if faces.get(card["custom_id"]) in wanted]
        unseen = [card for card in left if card["custom_id"] not in faces]
        return self._rng.choice(known or unseen or left)

    def _newest_with(self, channel, action):
        return [m for m in channel.bot_messages if action in map(action_of, usable(m))][-1]

    def _visible(self):
        public = [m for channel in self._community.channels for m in channel.bot_messages[-12:]]
        private = [m for each in self._interactions for m in each.messages if m.ephemeral]
        return [
            message for message in public + private if message.components and not message.deleted
        ]

    def _controls(self):
        """Each control that can be used now, with its message, by action."""
        by_action = {}
        for message in self._visible():
            for part in usable(message):
                by_action.setdefault(action_of(part), []).append((message, part))
        return by_action

    def _seldom_used(self, names):
        def weight(name):
            share = 0.15 if any(word in name for word in _ENDING) else 1
            return share / (1 + self._community.used[name]) ** 0.5

        return self._rng.choices(names, list(map(weight, names)))[0]

    async def _use(self, message, part):
        person, control_id = self._person, part["custom_id"]
        if self._rng.random() < 0.1:
            self._old_messages.append(copy.copy(message))
        if part["type"] == _SELECT:
            value = self._rng.choice(part["options"])["value"]
            await self._follow(action_of(part), person.select(message, control_id, value))
        elif part["type"] == _BUTTON:
            await self._follow(action_of(part), person.click(message, control_id))

    async def _follow(self, name, interaction):
        """Waits for the answer, fills it in if it is a form, and may use a control on it."""
        self._community.used[name] += 1
        self._community.interactions.append(interaction)
        await interaction.answered(_ANSWER_SECONDS)
        if any(message.components for message in interaction.messages):
            self._interactions.append(interaction)
        if form := interaction.modal:
            fields = [part for part in walk(form["components"]) if part["type"] == 4]
            texts = [values.form_text(self._rng, field) for field in fields]
            await self._follow(action_of(form), self._person.submit(interaction, *texts))
        elif (
            interaction.messages and usable(interaction.reply) and self._rng.random() < 0.4
        ):  # such as a confirmation
            await self._use(interaction.reply, self._rng.choice(usable(interaction.reply)))


def _good_cards(game, rng):
    """Mostly a pair, or the partner of the card that is up."""
    first, cards, rule = game.open_card, game.deal.cards, game.options.matching
    others = [index for index in game.lying if index != first]
    if first is not None:
        return [next((i for i in others if rule.matches(cards[i], cards[first])), others[0])]
    with suppress(StopIteration):  # no pair is left
        if rng.random() < 0.75:
            return two_cards(game, True)
    return rng.sample(others, rng.choice((1, 2)))
