"""Gives a table's scenes to its display: in order, and each turned card for long enough."""

import logging
import time
from dataclasses import dataclass
from typing import Protocol

from bot.game.refusal import Refused
from bot.game.view import View
from bot.store.database import StoreError
from bot.store.tables import ChosenRow
from bot.tables.dependencies import Dependencies
from bot.tables.display import Display, Gone, NoPermission, Rejected, Scene, Unreachable, is_last
from bot.tables.first_post import FirstPost
from bot.tables.timers import Alarm, is_due

log = logging.getLogger(__name__)

# How many turned cards may wait to be shown. The limit is higher for someone who plays alone.
MOST_WAITING = 2
_MOST_WAITING_ALONE = 8

_RETRY_SECONDS = (0.5, 1, 2, 4, 8, 15, 30)
# Without permission, the display is tried again at these times, in case the event that gave the
# permission back was missed. After the last one the table closes, which frees its channel.
_NO_PERMISSION_TRIES = (60, 5 * 60, 15 * 60)
# The same for a message that Discord rejects, or that cannot be drawn. Waiting seldom helps those.
_REJECTED_TRIES = (1, 5, 20, 60)


class Clock(Protocol):
    """Keeps the table's time, which runs only while the queue is empty."""

    @property
    def min_reveal_seconds(self) -> float: ...

    def deadline_for(self, scene: Scene) -> float | None: ...

    def plan(self) -> None:
        """Called whenever the queue has changed."""


@dataclass(frozen=True, slots=True, eq=False)
class _Frame:
    scene: Scene
    reveals: bool  # turns a card, and so must be shown; a later frame replaces any other
    row: ChosenRow | None


class FrameQueue:
    """`table_id` is where the last step shown is saved, so that a restart can show the rest."""

    clock: Clock

    def __init__(
        self,
        dependencies: Dependencies,
        display: Display,
        first: Scene,
        table_id: int | None = None,
        shown_step: int = 0,
    ) -> None:
        self.latest = first  # of the scenes given, shown yet or not
        self.shown_step = shown_step
        self.shown_at = time.monotonic()  # when `shown_step` was shown
        self.unseen_until = self.shown_at  # the last time that the mover could not see the board
        self.ended = False  # the last scene is shown, or nothing can be shown any more
        self.refusal: Refused | None = None  # why the board cannot be shown, while that lasts
        self.first_post = FirstPost()
        self._dependencies = dependencies
        self._display = display
        self._table_id = table_id
        self._frames: list[_Frame] = []
        self._alarm = Alarm()
        self._working = False
        self._held: frozenset[object] = frozenset()  # face-up cards that must stay shown
        self._held_until = 0.0
        self._failures = 0
        self._refused_since = 0.0

    @property
    def caught_up(self) -> bool:
        return not self._frames

    @property
    def backed_up(self) -> bool:
        alone = isinstance(self.latest, View) and len(self.latest.seats) == 1
        most = _MOST_WAITING_ALONE if alone else MOST_WAITING
        return sum(frame.reveals for frame in self._frames) >= most

    @property
    def delayed(self) -> bool:
        """Whether the next frame must wait, for a turned card or for a retry."""
        return bool(self._failures or (self._frames and self._must_wait(self._frames[0])))

    @property
    def showing(self) -> bool:
        """Whether a game has been shown, and the last attempt to show it did not fail."""
        return self.shown_step > 0 and not (self._failures or self.cannot_show)

    @property
    def cannot_show(self) -> bool:
        return self.refusal is not None

    def add(self, scene: Scene, *, reveals: bool = False, row: ChosenRow | None = None) -> None:
        self.latest = scene
        if self._frames and not self._frames[-1].reveals:
            self._frames.pop()
        self._frames.append(_Frame(scene, reveals, row))
        if not self._failures:  # otherwise a retry is already set, and should not come sooner
            self.resume()
        self.clock.plan()

    def hold(self, scene: Scene, since: float) -> None:
        """Keeps the face-up cards of `scene` shown for the minimum time, counted from `since`."""
        self._held, self._held_until = _face_up(scene), since + self.clock.min_reveal_seconds

    def resume(self) -> None:
        if not self._working:
            self._working = True
            self._alarm.clear()
            self._dependencies.tasks.start(self._work())

    def stop(self) -> None:
        self._frames.clear()
        self._alarm.clear()

    def _must_wait(self, frame: _Frame) -> bool:
        """A frame that hides nothing, such as a turn's second card, need not wait."""
        return not (self._held <= _face_up(frame.scene) or is_due(self._held_until))

    async def _work(self) -> None:
        try:
            while self._frames and not (self.ended or self._dependencies.tasks.closed):
                frame = self._frames[0]
                if self._must_wait(frame):
                    self._alarm.set(self._held_until, self.resume)
                    return
                if not await self._attempt(frame):
                    self.unseen_until = time.monotonic()
                    self.clock.plan()
                    return
                self._note_shown(frame)
                self.clock.plan()
        finally:
            self._working = False

    async def _attempt(self, frame: _Frame) -> bool:
        if self._table_id is not None:
            await self._dependencies.shown_steps.save_table(self._table_id)
        try:
            await self._display.show(frame.scene, self.clock.deadline_for(frame.scene), frame.row)
        except Gone:
            self.ended = True
        except NoPermission as error:
            tries = _REJECTED_TRIES if isinstance(error, Rejected) else _NO_PERMISSION_TRIES
            self._note_refusal(error.refusal, tries)
        except (Unreachable, StoreError) as error:
            log.warning("A board was not shown: %r", error)
            delay = _RETRY_SECONDS[min(self._failures, len(_RETRY_SECONDS) - 1)]
            self._failures += 1
            self._alarm.set(time.monotonic() + delay, self.resume)
        except Exception:
            log.exception("A board could not be made")
            self._note_refusal(Refused("board_failed"), _REJECTED_TRIES)
        else:
            self._failures, self.refusal = 0, None
            self.first_post.note()
            return True
        return False

    def _note_shown(self, frame: _Frame) -> None:
        scene, now = frame.scene, time.monotonic()
        if frame.reveals:
            self.hold(scene, now)
        if self._frames and self._frames[0] is frame:
            del self._frames[0]
        self.ended = is_last(scene)
        if isinstance(scene, View) and scene.step > self.shown_step:
            self.shown_step, self.shown_at = scene.step, now
            if not scene.face_up:  # for example a new deal, which the mover had to wait for
                self.unseen_until = now
            if self._table_id is not None:
                self._dependencies.shown_steps.note(self._table_id, scene.step)

    def _note_refusal(self, refusal: Refused, tries_after: tuple[int, ...]) -> None:
        """Tries again seldom, because Discord bans a bot that is refused too often."""
        if self.refusal is None:
            self._refused_since = time.monotonic()
        self._failures, self.refusal = 0, refusal
        self.first_post.note(refusal)
        tries = (self._refused_since + seconds for seconds in tries_after)
        if coming := next((moment for moment in tries if not is_due(moment)), None):
            self._alarm.set(coming, self.resume)
        else:
            self.ended = True


def _face_up(scene: Scene) -> frozenset[object]:
    return frozenset(scene.face_up if isinstance(scene, View) else ())
