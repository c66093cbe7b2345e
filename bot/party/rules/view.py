"""What everyone may know of a party at one step. Boards are made from this alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.game.cards import Card
from bot.game.labels import Label
from bot.game.layouts import Spread
from bot.game.seats import Person
from bot.game.view import Event, Turned
from bot.party.rules.scoring import Score, Standing


class Phase(StrEnum):
    """The values are stored."""

    WAITING = "waiting"
    WATCH = "watch"
    QUESTION = "question"
    ANSWER = "answer"
    ROUND_OVER = "round_over"


class Finder(NamedTuple):
    person: Person
    millis: int
    hinted: bool
    run: int  # of right answers, with this one
    first_answer: bool


class Room(NamedTuple):
    """How everyone did in a question."""

    finders: Sequence[Finder]  # the quickest first
    misses: Sequence[tuple[Label, Sequence[Person]]]  # who chose each wrong card, the most first
    broken_run: tuple[Person, int] | None = None  # the longest run that a miss has ended

    @property
    def answered(self) -> int:
        return len(self.finders) + sum(len(people) for _, people in self.misses)


@dataclass(frozen=True, slots=True)
class PartyView:
    phase: Phase
    round: int  # from 1
    rounds: int
    question: int  # the number of the latest, counted through the party
    spread: Spread
    face_up: Sequence[Turned]
    face_down: Sequence[Label]
    hint: Sequence[Label]
    words: bool  # the cards are those of a word list
    room: Room | None  # at an answer, unless there was an interruption
    void: bool  # the last question counts for nobody
    round_leaders: Sequence[Standing]
    leaders: Sequence[Standing]  # of the whole party, at the end of a round

    @property
    def cards_up(self) -> dict[Label, tuple[Card, Event]]:
        event = Event.OPENED if len(self.face_up) == 1 else Event.MATCHED
        return {label: (card, event) for label, card in self.face_up}


class OwnScore(NamedTuple):
    score: Score
    rounds: Sequence[Score]  # those that have begun
    place: int
    players: int
