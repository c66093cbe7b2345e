"""Which cards are up on a board, and until when."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from math import inf

from bot.game.view import Event, Turn, View
from bot.live.background_tasks import BackgroundTasks
from bot.live.timers import Alarm, is_due
from bot.store import tables
from bot.store.database import Database, StoreError

# Cards whose times end within this of each other come down together, which saves requests.
_TOGETHER_SECONDS = 1
# A write is a large part of a tap's CPU time, so a busy bot saves many tables' steps in one.
# After a crash, a table may show its last cards once more.
_SAVE_EVERY_SECONDS = 0.1
_VIEW_FIELDS = [field.name for field in fields(View)]


@dataclass(frozen=True, slots=True)
class BoardView(View):
    """A view in which the cards of `earlier` turns are still up, and so not in `face_down`."""

    earlier: tuple[Turn, ...] = ()

    @property
    def turns_up(self) -> tuple[Turn, ...]:
        return (*self.earlier, *super(BoardView, self).turns_up)


def with_earlier(view: View, turns: Sequence[Turn]) -> View:
    if not turns:
        return view
    up = {label for turn in turns for label, _ in turn.cards}
    values = {name: getattr(view, name) for name in _VIEW_FIELDS}
    values["face_down"] = tuple(label for label in view.face_down if label not in up)
    return BoardView(**values, earlier=tuple(turns))


@dataclass(slots=True)
class _Up:
    turn: Turn
    step: int  # the one that turned its last card
    seconds: float  # for which it stays
    shown_at: float = inf  # when Discord first accepted it

    @property
    def until(self) -> float:
        return self.shown_at + self.seconds


class CardsUp:
    """Has each turn from its first card until it comes down."""

    __slots__ = ("_least", "_turns")

    def __init__(self) -> None:
        self._turns: list[_Up] = []
        self._least = 0.0

    def __len__(self) -> int:
        return len(self._turns)

    @property
    def all_seen_at(self) -> float:
        """When every card will have had the least time. Infinite while one has not been shown."""
        return max((up.shown_at + self._least for up in self._turns), default=-inf)

    def note(self, view: View, least: float, most: float) -> None:
        """Call it after each action. A pair stays for `most` seconds if no other action follows."""
        self._least, event = least, view.news.event
        if event is Event.DEALT:
            self._turns.clear()
        last = self._turns[-1] if self._turns else None
        if last and (event.turns_a_card or not view.face_up):
            last.seconds = least
            if event.turns_a_card and last.turn.cards == view.face_up[:1]:
                self._turns.pop()  # the first card stays up as part of the pair
        if event.turns_a_card:
            seconds = inf if view.open_card else max(least, most)
            self._turns.append(_Up(Turn(view.news.seat, view.face_up, event), view.step, seconds))

    def on(self, view: View) -> View:
        """The latest `view` as a board shows it now. Cards that have had their time come down."""
        self._turns = [up for up in self._turns if not is_due(up.until)]
        turns = [up.turn for up in self._turns]
        if turns and turns[-1].cards == view.face_up:
            return with_earlier(view, turns[:-1])
        return with_earlier(view.settled(), turns)

    def note_shown(self, step: int) -> None:
        """Starts the time of the cards up to this step, which Discord has just accepted."""
        for up in self._turns:
            if up.step <= step:
                up.shown_at = min(up.shown_at, time.monotonic())

    def next_change(self) -> float | None:
        """When the board should be shown again, with fewer cards up."""
        ends = [up.until for up in self._turns if up.until < inf]
        return max(end for end in ends if end <= min(ends) + _TOGETHER_SECONDS) if ends else None

    def down_step(self, step: int) -> int:
        """The last step, at most this one, up to which every card has come down."""
        return min([step, *(up.step - 1 for up in self._turns)])


class DownSteps:
    """Saves each table's `CardsUp.down_step`. A restart shows the cards of later steps again."""

    def __init__(self, db: Database, tasks: BackgroundTasks) -> None:
        self._db = db
        self._tasks = tasks
        self._unsaved: dict[int, int] = {}  # by table id
        self._saved_at = -inf
        self._alarm = Alarm()

    def note(self, table_id: int, step: int) -> None:
        if not self._unsaved:
            due = self._saved_at + _SAVE_EVERY_SECONDS
            self._alarm.set(due, lambda: self._tasks.start(self.save()))
        self._unsaved[table_id] = step

    async def save(self) -> None:
        self._alarm.clear()
        steps, self._unsaved, self._saved_at = self._unsaved, {}, time.monotonic()
        if steps:
            with suppress(StoreError):  # at worst a restart shows the same cards again
                await tables.save_down_steps(self._db, steps)
