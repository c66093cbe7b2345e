"""What a table's board shows: the latest state, and the cards that are still up."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf

from bot.game.lobby import Lobby
from bot.game.refusal import Refused
from bot.game.state import Game
from bot.game.view import Ending, Event, View
from bot.live.publisher import Publisher
from bot.live.timers import Alarm, is_due
from bot.tables.cards_up import CardsUp
from bot.tables.dependencies import Dependencies
from bot.tables.display import Display, Frame, OutOfReach, Scene, Summary, is_last
from bot.tables.saved_state import SavedState
from bot.tables.verdict import SLOW_PHONE_SECONDS, Failure, Steps

# Someone who plays alone needs no more than to see their cards, even if they have tapped on.
_ALONE_SECONDS = 1
# On a board with no clock a miss turns back after this, and a pair stays until the next card.
_UNTIMED_MISS_SECONDS = 60
# In the show, a pair covers the pieces of the rebus that the mover wants to see.
_SHOW_PAIR_SECONDS = 2


class LiveBoard:
    """An earlier process saved `down_step`, and the `later` views, which each turned a card."""

    def __init__(
        self,
        dependencies: Dependencies,
        saved: SavedState,
        display: Display,
        publisher: Publisher,
        down_step: int,
        later: Sequence[View],
    ) -> None:
        self.publisher = publisher
        self.cards_up = CardsUp()
        self.failures: dict[int, Failure] = {}  # by seat
        self.shown_step = 0  # the last one that Discord has accepted from this process
        self.shown_at = -inf  # when it first did so
        self.hidden_until = time.monotonic()  # the last time that the mover could not see the board
        self.out_of_reach = saved.key.channel_id is None  # a private board waits for a tap
        self._dependencies = dependencies
        self._saved = saved
        self._display = display
        self._down_step = down_step
        self._problem: Refused | None = None  # why the mover's last tap turned no card
        self._ping = False  # for the next frame
        self._summing_up = isinstance(saved.state, Game) and saved.state.step == down_step
        self._last_shown = False
        self._alarm = Alarm()
        for view in later:
            self._note_cards(view)
        if later and later[-1].step < saved.game.step:
            self._note_cards(saved.game.view())

    @property
    def ended(self) -> bool:
        """Whether the last scene is shown, or nothing can be shown any more."""
        return self._last_shown or (self.publisher.lost and not self.needs_channel)

    @property
    def needs_channel(self) -> bool:
        """Whether the game waits to be moved, because it cannot be shown where it is."""
        return self.publisher.lost and self._saved.kind.movable and not self._saved.game.ending

    @property
    def caught_up(self) -> bool:
        """Whether the players can see the game as it is now."""
        state = self._saved.state
        current = isinstance(state, Game) and state.step == self.shown_step
        return current and not self.publisher.failing

    @property
    def summing_up(self) -> bool:
        return self._summing_up and self._saved.game.ending is not None

    @property
    def steps(self) -> Steps:
        saved = self._saved
        return Steps(saved.dealt_step, saved.turn_passed_step, self.shown_step, self.shown_at)

    def note_change(self) -> None:
        """Call it after each change of the table's state."""
        state, self._problem, self._ping = self._saved.state, None, False
        if isinstance(state, Game):
            self._note_cards(state.view())
            cut_short = state.ending not in (None, Ending.PLAYED_OUT)
            self._summing_up = cut_short and is_due(self.cards_up.all_seen_at)
            early = None if state.mover is None else self.failures.get(state.mover)
            if early and early.too_early and not is_due(early.last_tap_at + SLOW_PHONE_SECONDS):
                self._problem = Refused("too_early")
        self.publisher.update()

    def explain(self, problem: Refused | None) -> None:
        """Shows the board again, with why the mover's last tap turned no card."""
        self._problem = problem
        self.publisher.update()

    def ping(self) -> None:
        self._ping = True
        self.publisher.update()

    def sum_up(self) -> None:
        self._summing_up = True
        self.publisher.update()

    def stop(self) -> None:
        self.publisher.stop()
        self._alarm.clear()

    async def show(self, deadline_for: Callable[[Scene], float | None]) -> None:
        """Shows what is true now. The publisher calls it."""
        if self._last_shown:
            return
        scene, problem = self._scene(), self._problem
        if isinstance(scene, Summary) and self._down_step < scene.view.step:
            # Saved first, or a restart would put the last cards in the summary's place.
            self._note_down(scene.view.step)
            await self._dependencies.down_steps.save()
        mover = scene.mover if isinstance(scene, View) else None
        row = None if mover is None else self._saved.chosen_rows.get(mover)
        frame, self._ping = Frame(scene, deadline_for(scene), row, problem, self._ping), False
        failures = list(self.failures.values())
        try:
            await self._display.show(frame)
        except OutOfReach:
            self.out_of_reach = True
            self._last_shown = is_last(scene) or (isinstance(scene, View) and bool(scene.ending))
        except Exception:
            self.hidden_until = time.monotonic()
            raise
        else:
            self.out_of_reach, self._last_shown = False, is_last(scene)
            for failure in failures:
                failure.said_at = min(failure.said_at, time.monotonic())
            if isinstance(scene, View):
                self._note_shown(scene)

    def _scene(self) -> Scene:
        game = self._saved.state
        if isinstance(game, Lobby):
            return game
        view = game.view() if self._saved.kind.hosted else replace(game.view(), hosted=False)
        return Summary(view) if self.summing_up else self.cards_up.on(view)

    def _note_cards(self, view: View) -> None:
        least, most = self._dependencies.min_reveal_seconds, float(view.options.reveal_seconds)
        if view.mover is None:  # the last pair stays until the next deal or the summary
            most = inf
        elif not self._saved.kind.timed:
            most = _UNTIMED_MISS_SECONDS if view.news.event is Event.MISSED else inf
        elif view.may_solve:
            most = _SHOW_PAIR_SECONDS
        self.cards_up.note(view, least if len(view.seats) > 1 else min(least, _ALONE_SECONDS), most)

    def _note_shown(self, view: View) -> None:
        if view.step > self.shown_step:
            self.shown_step, self.shown_at = view.step, time.monotonic()
            if not view.face_up:  # for example a new deal, which the mover had to wait for
                self.hidden_until = self.shown_at
        self.cards_up.note_shown(view.step)
        if not view.ending:  # the last step is saved for the summary
            self._note_down(self.cards_up.down_step(view.step))
        if not view.ending and (change := self.cards_up.next_change()):
            self._alarm.set(change, self.publisher.update)
        else:
            self._alarm.clear()

    def _note_down(self, step: int) -> None:
        if step > self._down_step:
            self._down_step = step
            self._dependencies.down_steps.note(self._saved.key.id, step)
