"""A party at one step of its script."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from bot.game.cards import Side
from bot.game.labels import Label
from bot.game.seats import Person
from bot.game.view import Turned
from bot.party.rules.facts import Ending
from bot.party.rules.scoring import POINTS, Player, Score, Standing, Tap, Timing, ranked
from bot.party.rules.script import Script, Step
from bot.party.rules.view import Finder, OwnScore, PartyView, Phase, Room

MOST_PLAYERS = 2000
MOST_UNANSWERED = 5  # questions in a row
_LEADERS = 3
_RECENT_QUESTIONS = 2


@dataclass(frozen=True)
class Party:
    script: Script
    position: int = 0  # in the script's steps
    # By user id. Someone who was forgotten is kept under the negative of their number.
    players: Mapping[int, Player] = field(default_factory=dict)
    unanswered: int = 0
    misses: Mapping[int, int] = field(default_factory=dict)  # wrong answers, by question's position
    room: Room | None = None  # of the question that has just closed

    @property
    def step(self) -> Step:
        return self.script.steps[self.position]

    @cached_property
    def question(self) -> int:
        """The number of the latest question, from 1."""
        return sum(step.phase is Phase.QUESTION for step in self.script.steps[: self.position + 1])

    @property
    def ending(self) -> Ending | None:
        """Why no step follows this one, if none does."""
        if self.position == len(self.script.steps) - 1:
            return Ending.FINISHED
        return Ending.UNANSWERED if self.unanswered >= MOST_UNANSWERED else None

    def next(self) -> Self:
        """The next step. A question that is left like this counts for nobody."""
        return replace(self, position=self.position + 1, room=None)

    def expected(self) -> set[int]:
        """Who answered either of the last two questions."""
        since = self.question - _RECENT_QUESTIONS
        return {
            key for key, each in self.players.items() if key > 0 and each.last_question >= since
        }

    def answered(self, taps: Mapping[int, Tap], timing: Timing) -> Self:
        """Closes the question. `taps` are by user id."""
        step, players = self.step, dict(self.players)
        finders: list[Finder] = []
        wrong: dict[int, list[Player]] = {}
        for user_id, tap in sorted(taps.items(), key=lambda item: item[1].at):
            if not timing.in_time(tap):
                continue
            before = players.get(user_id) or self._new_player(len(players) + 1, tap.person)
            earned = timing.earned(tap) if tap.card == step.cards[1] else Score()
            after = players[user_id] = before.answering(self.question, step.round, earned)
            if earned.points:
                hinted, is_first = earned.points < POINTS, not before.answered
                finders.append(Finder(after.person, earned.millis, hinted, after.run, is_first))
            else:
                wrong.setdefault(tap.card, []).append(before)
        room = self._room(finders, wrong)
        return replace(
            self.next(),
            players=players,
            unanswered=0 if room.answered else self.unanswered + 1,
            misses={**self.misses, self.position: room.answered - len(finders)},
            room=room,
        )

    def forgetting(self, numbers: Collection[int]) -> Self:
        """The players with these numbers keep their scores, without a name."""
        gone = {key for key, each in self.players.items() if key > 0 and each.number in numbers}
        players = {key: each for key, each in self.players.items() if key not in gone}
        for each in map(self.players.__getitem__, gone):
            players[-each.number] = each._replace(person=Person(None, ""))
        return replace(self, players=players) if gone else self

    @cached_property
    def standings(self) -> list[Standing]:
        return self.final_standings(None)

    def final_standings(self, stopper_id: int | None) -> list[Standing]:
        stopper = self.players.get(stopper_id or 0)
        scores = [(each, each.score) for each in self.players.values()]
        return ranked(scores, stopper.number if stopper else None)

    def own(self, user_id: int) -> OwnScore | None:
        """None for someone who has not answered."""
        if (player := self.players.get(user_id)) is None:
            return None
        place = next(each.place for each in self.standings if each.number == player.number)
        return OwnScore(
            player.score, player.rounds[: self.step.round + 1], place, len(self.players)
        )

    def word_pair(self, step: Step) -> tuple[str, str] | None:
        """The sides that a question asks about, if they are from a word list."""
        first, second = (self.script.deals[step.round].cards[index] for index in step.cards)
        if isinstance(first, Side) and isinstance(second, Side):
            return first.text, second.text
        return None

    def missed_words(self) -> Counter[tuple[str, str]]:
        """How many players missed each pair. One that was asked again counts its worst time."""
        missed: Counter[tuple[str, str]] = Counter()
        for position, count in self.misses.items():
            if pair := self.word_pair(self.script.steps[position]):
                missed |= Counter({pair[::-1] if pair[::-1] in missed else pair: count})
        return missed

    def view(self, *, hinted: bool = False) -> PartyView:
        step, earlier = self.step, self.script.steps[: self.position]
        deal, asking = self.script.deals[step.round], step.phase is Phase.QUESTION
        up = step.cards[:1] if asking else step.cards
        answers = (s for s in earlier if s.round == step.round and s.phase is Phase.ANSWER)
        away = {card for answer in answers for card in answer.cards} | set(up)
        return PartyView(
            phase=step.phase,
            round=step.round + 1,
            rounds=len(self.script.deals),
            question=self.question,
            spread=deal.spread,
            face_up=[Turned(self._label(card), deal.cards[card]) for card in up],
            face_down=[self._label(card) for card in range(len(deal.cards)) if card not in away],
            hint=[self._label(card) for card in step.hint if hinted],
            words=isinstance(deal.cards[0], Side),
            room=self.room,
            void=self.position - 1 not in self.misses,
            round_leaders=self._round_leaders,
            leaders=_leaders(self.standings) if step.phase is Phase.ROUND_OVER else (),
        )

    @cached_property
    def _round_leaders(self) -> list[Standing]:
        number = self.step.round
        return _leaders(ranked([(each, each.rounds[number]) for each in self.players.values()]))

    def _new_player(self, number: int, person: Person) -> Player:
        return Player(number, person, (Score(),) * len(self.script.deals))

    def _room(self, finders: list[Finder], wrong: Mapping[int, list[Player]]) -> Room:
        by_size = sorted(wrong.items(), key=lambda item: -len(item[1]))
        misses = [(self._label(card), [each.person for each in who]) for card, who in by_size]
        runs = ((each.person, each.run) for who in wrong.values() for each in who)
        return Room(finders, misses, max(runs, key=lambda run: run[1], default=None))

    def _label(self, card: int) -> Label:
        return self.script.deals[self.step.round].spread.spots[card].label


def _leaders(standings: Iterable[Standing]) -> list[Standing]:
    return [each for each in standings if each.place <= _LEADERS and each.score.points]
