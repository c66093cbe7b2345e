"""Shows a table's scenes in order, each turned card for long enough, whatever Discord does."""

import logging
import time
from dataclasses import dataclass
from typing import Protocol

from bot.game.view import View
from bot.tables.alarm import Alarm, is_due
from bot.tables.dependencies import Dependencies
from bot.tables.display import Gone, NoPermission, Scene, Unreachable

log = logging.getLogger(__name__)

MOST_WAITING = 2

_RETRY_SECONDS = (0.5, 1, 2, 4, 8, 15, 30)
# A table that may not be shown for this long gives its channel up.
_BARRED_SECONDS = 15 * 60
# Until then it is tried at these times, in case the news that it may be shown again was missed.
_BARRED_TRIES = (60, 5 * 60, _BARRED_SECONDS)


class Audience(Protocol):
    async def show(self, scene: Scene) -> None: ...

    async def shown(self, scene: Scene) -> None: ...

    async def abandon(self) -> None: ...


@dataclass(frozen=True, slots=True, eq=False)
class _Frame:
    scene: Scene
    reveals: bool  # turns a card, and so must be shown; any other frame gives way to a later one


class FrameQueue:
    def __init__(self, dependencies: Dependencies, audience: Audience, first: Scene) -> None:
        self.latest = first  # of the scenes given, shown yet or not
        self._dependencies = dependencies
        self._audience = audience
        self._frames: list[_Frame] = []
        self._alarm = Alarm()
        self._working = False
        self._held: frozenset[object] = frozenset()  # face-up cards that must stay so until:
        self._held_until = 0.0
        self._failures = 0
        self._barred_since: float | None = None

    @property
    def caught_up(self) -> bool:
        return not self._frames

    @property
    def backed_up(self) -> bool:
        return sum(frame.reveals for frame in self._frames) >= MOST_WAITING

    @property
    def lacks_permission(self) -> bool:
        return self._barred_since is not None

    def add(self, scene: Scene, *, reveals: bool = False) -> None:
        self.latest = scene
        if self._frames and not self._frames[-1].reveals:
            self._frames.pop()
        self._frames.append(_Frame(scene, reveals))
        if not self._failures:  # otherwise a retry is already set, and should not be hurried
            self.resume()

    def hold(self, scene: Scene, since: float) -> None:
        """Keeps the cards that are up in `scene` on show for the least time, counted `since`."""
        self._held, self._held_until = (
            _face_up(scene),
            since + self._dependencies.min_reveal_seconds,
        )

    def resume(self) -> None:
        if not self._working:
            self._working = True
            self._alarm.clear()
            self._dependencies.tasks.start(self._work())

    def stop(self) -> None:
        self._frames.clear()
        self._alarm.clear()

    async def _work(self) -> None:
        try:
            while self._frames and not self._dependencies.tasks.closed:
                frame = self._frames[0]
                # A picture that hides nothing, such as a turn's second card, need not wait.
                if not (self._held <= _face_up(frame.scene) or is_due(self._held_until)):
                    self._alarm.set(self._held_until, self.resume)
                    return
                if not await self._attempt(frame.scene):
                    return
                if frame.reveals:
                    self.hold(frame.scene, time.monotonic())
                if self._frames and self._frames[0] is frame:
                    del self._frames[0]
                await self._audience.shown(frame.scene)
        finally:
            self._working = False

    async def _attempt(self, scene: Scene) -> bool:
        try:
            await self._audience.show(scene)
        except Gone:
            await self._audience.abandon()
        except NoPermission:
            await self._wait_for_permission()
        except Exception as error:
            log.warning("A board was not shown: %r", error, exc_info=type(error) is not Unreachable)
            delay = _RETRY_SECONDS[min(self._failures, len(_RETRY_SECONDS) - 1)]
            self._failures += 1
            self._alarm.set(time.monotonic() + delay, self.resume)
        else:
            self._failures, self._barred_since = 0, None
            return True
        return False

    async def _wait_for_permission(self) -> None:
        """Asks again when prompted, and otherwise seldom: too many refusals earn a ban."""
        self._failures = 0
        if self._barred_since is None:
            self._barred_since = time.monotonic()
        tries = (self._barred_since + seconds for seconds in _BARRED_TRIES)
        if coming := next((moment for moment in tries if not is_due(moment)), None):
            self._alarm.set(coming, self.resume)
        else:
            await self._audience.abandon()


def _face_up(scene: Scene) -> frozenset[object]:
    return frozenset(scene.face_up if isinstance(scene, View) else ())
