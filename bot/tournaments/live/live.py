"""One tournament in progress, which goes from round to round by itself.

The database says where a tournament is. Each step loads it and does what is due, so a step after a
restart is like any other, and a step that is repeated changes nothing.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress

from bot.live.channel_events import Listener
from bot.live.errors import CannotPost, Gone, Unreachable
from bot.live.publisher import Publisher
from bot.live.timers import RepeatingTask, Stopwatch, is_due
from bot.store.database import StoreError
from bot.tables.dependencies import Dependencies
from bot.tables.registry import Registry
from bot.tournaments.live.display import TournamentDisplay
from bot.tournaments.live.opener import TableOpener
from bot.tournaments.live.referee import Referee
from bot.tournaments.rules.seating import seat_by_score
from bot.tournaments.rules.state import Finish, Progress, RoundTable, Tournament
from bot.tournaments.store import state as store

log = logging.getLogger(__name__)

SIGN_UP_SECONDS = 7 * 24 * 60 * 60
NOTICE_SECONDS = 30  # before the first round, because the sign-up may be days old
PAUSE_SECONDS = 15  # between two rounds

_CHECK_SECONDS = 5  # between two steps, while a round is played
_GAP_SECONDS = 2  # changes that come closer together than this share one edit


class LiveTournament(Listener):
    """`bot.tournaments.live.requests` has what members may ask of one."""

    def __init__(
        self,
        dependencies: Dependencies,
        registry: Registry,
        display: TournamentDisplay,
        state: Tournament,
        on_closed: Callable[[int], None],
    ) -> None:
        self.state = state  # as it was when it was last loaded
        self._dependencies = dependencies
        self._display = display
        self._on_closed = on_closed
        self._opener = TableOpener(dependencies, registry, display, self.change)
        self._referee = Referee(registry, finished=self.wake, seats_lost=self._seats_lost)
        name = f"The message of tournament {state.id}"
        self._publisher = Publisher(dependencies.tasks, self, name, _GAP_SECONDS)
        self._progress = Progress(state)  # what the message should show
        self._result_shown = self._online = False
        self.first_post = self._publisher.first_post
        self._stepping = RepeatingTask(dependencies.tasks, self._try_step)
        self._closed = False
        self._pause: Stopwatch | None = None
        self._next_round_at = 0.0  # when the pause ends, for the message

    async def change(self, change: store.Change) -> Tournament:
        """Saves a change, and then does whatever follows from it."""
        self.state = await store.update(self._dependencies.db, self.state.id, change)
        self.wake()
        return self.state

    async def cancel(self) -> None:
        await self.change(lambda now: now.finished(Finish.CANCELLED))

    async def give_up(self) -> None:
        """Cancels a tournament whose first message was refused, and sends no other."""
        self.stop()
        await self.cancel()
        await self._close()

    def wake(self) -> None:
        """Takes a step as soon as possible."""
        if not self._closed:
            self._stepping.run_now()

    def move_down(self) -> None:
        self._display.move_down()
        self.wake()

    def set_online(self, online: bool) -> None:
        if online and not self._online:
            self._pause = None  # nobody could join or leave, so it starts again
            self.wake()
        self._online = online

    def messages_deleted(self, message_ids: set[int]) -> None:
        if self._display.message_deleted(message_ids):
            self.wake()

    async def channel_lost(self) -> None:
        if not self.state.finish:
            await self.cancel()

    async def show(self) -> None:
        progress = self._progress
        await self._display.show(progress)
        self._result_shown = progress.tournament.finish is not None

    def attempted(self) -> None:
        over, publisher = self._progress.tournament.finish, self._publisher
        if self._result_shown or (over and publisher.lost):
            self.stop()
            self._dependencies.tasks.start(self._close())
        elif publisher.gone:
            self.wake()

    def permissions_changed(self) -> None:
        self._opener.retry_now()
        self._publisher.permissions_changed()

    def stop(self) -> None:
        self._closed = True
        self._stepping.stop()
        self._publisher.stop()

    async def _try_step(self) -> float:
        try:
            if not self._closed:
                return await self._step()
        except store.Deleted:
            await self._close()
        except StoreError:
            pass
        return _CHECK_SECONDS

    async def _step(self) -> float:
        """Does what is due, and returns the seconds until the next step."""
        tournament = self.state = await store.update(
            self._dependencies.db,
            self.state.id,
            lambda now: self._referee.without_lost_games(now).with_threads_assigned(),
        )
        self._opener.open_tables(tournament)
        await self._referee.check(tournament)
        if tournament.finish:
            if not tournament.tables_in_play:
                self._publish(Progress(tournament))
            return _CHECK_SECONDS
        if self._publisher.gone:
            await self.cancel()
            return 0
        if not tournament.begun:
            return await self._during_sign_up(tournament)
        if not tournament.unscored_tables:
            return await self._before_round(tournament)
        if self._opener.gave_up:
            await self.change(lambda now: now.finished(Finish.NO_THREADS))
        else:
            self._publish(Progress(tournament, thread_problem=self._opener.problem))
        return _CHECK_SECONDS

    async def _during_sign_up(self, tournament: Tournament) -> float:
        wait = tournament.opened_at + SIGN_UP_SECONDS - self._dependencies.now()
        if wait > 0:
            self._publish(Progress(tournament))
        else:
            await self.change(lambda now: now if now.begun else now.finished(Finish.LAPSED))
        return wait

    async def _before_round(self, tournament: Tournament) -> float:
        """The pause also comes when too few are left, because someone may still press Join."""
        if not self._online:
            return _CHECK_SECONDS
        seconds = PAUSE_SECONDS if tournament.round else NOTICE_SECONDS
        if self._pause is None:
            self._pause, self._next_round_at = Stopwatch(), self._dependencies.now() + seconds
            self._pause.run()
        wait, finish = seconds - self._pause.seconds, tournament.finish_after_round()
        if finish is not Finish.PLAYED_OUT and not is_due(time.monotonic() + wait):
            self._publish(Progress(tournament, self._next_round_at))
            return wait

        following = tournament.finished(finish) if finish else await self._seated(tournament)
        # If someone joined or left meanwhile, the next step decides again.
        if await self.change(lambda now: following if now == tournament else now) is following:
            self._pause = None
        return 0

    async def _seated(self, tournament: Tournament) -> Tournament:
        seating = await asyncio.to_thread(
            seat_by_score,
            tournament.active_players,
            tournament.format.seats,
            tournament.scores_by_table,
            self._dependencies.rng,
            later_rounds=tournament.last_round - tournament.round - 1,
        )
        return tournament.in_next_round(seating)

    def _publish(self, progress: Progress) -> None:
        before, after = self._progress.tournament, progress.tournament
        self._progress = progress
        if self._publisher.gone:
            self.attempted()
        elif (after.begun, after.finish) != (before.begun, before.finish):
            # The notice and the result get every try, even if earlier messages were refused.
            self._publisher.update_now(new_tries=True)
        else:
            self._publisher.update()

    def _seats_lost(self, tournament: Tournament, table: RoundTable, players: list[int]) -> None:
        async def offer_join() -> None:
            try:
                await self._display.offer_join(tournament, table, players)
            except (Gone, CannotPost, Unreachable) as error:  # My table offers it too
                log.warning("Join was not offered at a tournament's table: %r", error)

        if tournament.has_next_round:
            self._dependencies.tasks.start(offer_join())

    async def _close(self) -> None:
        self.stop()
        self._on_closed(self.state.id)
        with suppress(StoreError):  # the next start shows the last message again, and closes it
            await store.close(self._dependencies.db, self.state.id)
