"""What a table's board shows: the latest state, and every card that is still owed its time."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf

from bot.game.lobby import Lobby
from bot.game.refusal import Refused
from bot.game.state import Game
from bot.game.view import Ending, View
from bot.live.publisher import Publisher
from bot.live.timers import Alarm, is_due
from bot.tables.dependencies import Dependencies
from bot.tables.display import Display, Frame, OutOfReach, Scene, Summary, is_last
from bot.tables.held_cards import HeldCards
from bot.tables.saved_state import SavedState

# Someone who plays alone needs no more than to see their cards, even if they have tapped on.
_ALONE_SECONDS = 1


class LiveBoard:
    """`served_step` is the step up to which every turned card has had its time.

    `unserved` are the views after that step which turned a card. An earlier process saved them.
    """

    def __init__(
        self,
        dependencies: Dependencies,
        saved: SavedState,
        display: Display,
        publisher: Publisher,
        served_step: int,
        unserved: Sequence[View],
    ) -> None:
        self.publisher = publisher
        self.held = HeldCards()
        self.shown_step = 0  # the last one that Discord has accepted from this process
        self.shown_at = -inf  # when it first did so
        self.accepted = (-inf, -inf)  # when the last accepted request began, and when it ended
        self.hidden_until = time.monotonic()  # the last time that the mover could not see the board
        self.out_of_reach = False  # a private board waits for a tap to show the latest state
        self.problem: Refused | None = None  # why the mover's last tap turned no card
        self._dependencies = dependencies
        self._saved = saved
        self._display = display
        self._served_step = served_step
        self._settled_step = served_step  # the pair that this step turned is no longer face up
        self._summing_up = isinstance(saved.state, Game) and saved.state.step == served_step
        self._last_shown = False
        self._alarm = Alarm()
        for view in unserved:
            self.held.note(view)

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
    def pair_up(self) -> bool:
        game = self._saved.game
        return len(game.turned) == 2 and game.step != self._settled_step

    @property
    def summing_up(self) -> bool:
        return self._summing_up and self._saved.game.ending is not None

    def note_change(self) -> None:
        """Call it after each change of the table's state."""
        state, self.problem = self._saved.state, None
        if isinstance(state, Game):
            self.held.note(state.view())
            cut_short = state.ending not in (None, Ending.PLAYED_OUT)
            self._summing_up = cut_short and is_due(self.held.owed_until)
        self.publisher.update()

    def settle_pair(self) -> None:
        """Takes the pair that is face up, or turns it back."""
        self._settled_step = self._saved.game.step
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
        scene, began = self._scene(), time.monotonic()
        if isinstance(scene, Summary) and self._served_step < scene.view.step:
            # Saved first, or a restart would put the last cards in the summary's place.
            self._note_served(scene.view.step)
            await self._dependencies.served_steps.save()
        mover = scene.mover if isinstance(scene, View) else None
        row = None if mover is None else self._saved.chosen_rows.get(mover)
        try:
            await self._display.show(Frame(scene, deadline_for(scene), row, self.problem))
        except OutOfReach:
            self.out_of_reach = True
            self._last_shown = is_last(scene) or (isinstance(scene, View) and bool(scene.ending))
        except Exception:
            self.hidden_until = time.monotonic()
            raise
        else:
            self.out_of_reach, self._last_shown = False, is_last(scene)
            self.accepted = began, time.monotonic()
            if isinstance(scene, View):
                self._note_shown(scene)

    def _scene(self) -> Scene:
        game = self._saved.state
        if isinstance(game, Lobby):
            return game
        view = replace(game.view(), hosted=self._saved.kind.hosted, run=game.run)
        if self.summing_up:
            return Summary(view)
        return self.held.added_to(view if self.pair_up else view.settled())

    def _note_shown(self, view: View) -> None:
        if view.step > self.shown_step:
            self.shown_step, self.shown_at = view.step, time.monotonic()
            if not view.face_up:  # for example a new deal, which the mover had to wait for
                self.hidden_until = self.shown_at
        seconds = self._dependencies.min_reveal_seconds
        self.held.note_shown(view, seconds if len(view.seats) > 1 else min(seconds, _ALONE_SECONDS))
        if not view.ending:  # the last step is saved for the summary
            self._note_served(self.held.served_step(view))
        removal = self.held.next_removal(view)
        if removal is None or view.ending:
            self._alarm.clear()
        else:
            self._alarm.set(removal, self.publisher.update)

    def _note_served(self, step: int) -> None:
        if step > self._served_step:
            self._served_step = step
            self._dependencies.served_steps.note(self._saved.key.id, step)
