"""Forgetful members who play a party in the demo. They see only what the board shows."""

from dataclasses import replace
from random import Random

from simcord import ChannelHandle, MemberActor

from bot.demo.live import LiveEnv
from bot.discord_ui.message import control_id, controls_on
from bot.game.labels import Label
from bot.game.matching import Matching
from bot.game.seats import Level
from bot.opponents.forgetting import beliefs
from bot.opponents.memory import Memory, Sighting
from bot.party.live.live_party import LiveParty
from bot.party.rules.view import PartyView, Phase

NAMES = (
    "Puffin", "Heron", "Dipper", "Swift", "Teal", "Kite", "Rook", "Tern", "Siskin", "Merlin",
    "Pipit", "Avocet", "Curlew", "Linnet", "Oriole", "Petrel", "Raven", "Snipe", "Twite", "Ibis",
)  # fmt: skip

_LEVELS = (Level.NORMAL, Level.EASY, Level.NORMAL, Level.HARD, Level.EASY)
_THINKING_SECONDS = (1.0, 3.4)
_GUESSING = 0.4  # the share of those who do not know, and do not wait for the hint


class Crowd:
    def __init__(
        self, env: LiveEnv, channel: ChannelHandle, party: LiveParty, members: list[MemberActor]
    ) -> None:
        self.party = party
        self._env = env
        self._channel = channel
        self._members = members
        self._rng = Random(party.opening.id)
        self._memory = Memory()
        self._seen: PartyView | None = None
        self._taps: dict[int, tuple[float, Label]] = {}  # by seat: when, and on which card
        self._undecided: set[int] = set()

    async def play(self) -> None:
        """Looks at the board, and makes the taps whose time has come."""
        if self.party.ended:
            self._env.players.remove(self.play)
            return
        view, now = self.party.view, self._env.now().timestamp()
        if view != self._seen:
            self._look(view, now)
        for seat, (at, label) in sorted(self._taps.items(), key=lambda tap: tap[1]):
            if at <= now:
                del self._taps[seat]
                await self._tap(self._members[seat], view, label)

    def _look(self, view: PartyView, now: float) -> None:
        if self._seen and self._seen.round != view.round:
            self._memory = Memory()
        self._seen, self._memory = view, replace(self._memory, turn=view.question)
        if view.phase is Phase.WATCH:
            seen = Sighting(*view.face_up[0], turn=view.question, times=1)
            self._memory = replace(self._memory, sightings=(*self._memory.sightings, seen))
        if view.phase is not Phase.QUESTION:
            self._taps.clear()
            return
        if not view.hint:
            self._undecided = set(range(len(self._members)))
        for seat in sorted(self._undecided):
            if label := self._choice(seat, view):
                self._undecided.remove(seat)
                self._taps[seat] = now + self._rng.uniform(*_THINKING_SECONDS), label

    def _choice(self, seat: int, view: PartyView) -> Label | None:
        [(_, asked)], level = view.face_up, _LEVELS[seat % len(_LEVELS)]
        believed = beliefs(level, seat, self._memory, view.face_down, view.spread)
        known = [label for label, card in believed if Matching.RANK.matches(asked, card)]
        if not (known or view.hint or self._rng.random() < _GUESSING):
            return None
        shown = [each.label for each in self._memory.sightings if each.label in view.face_down]
        return self._rng.choice(known or view.hint or shown or view.face_down)

    async def _tap(self, member: MemberActor, view: PartyView, label: Label) -> None:
        party_id = self.party.opening.id
        for message in self._channel.history(viewer=member):
            if ("party_score", [str(party_id)]) in controls_on(message):
                card = control_id("party_card", party_id, view.question, label)
                await self._env.press(member, message, card)
