"""A party in progress. Each step's time starts when Discord has accepted it."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence
from math import inf
from typing import Protocol

from bot.game.cards import OwnPicture
from bot.game.labels import Label
from bot.game.refusal import Refused
from bot.game.seats import Person
from bot.live.channel_events import Listener
from bot.live.publisher import Publisher
from bot.live.timers import Alarm, is_due
from bot.party.rules.facts import Ending
from bot.party.rules.party import MOST_PLAYERS, Party
from bot.party.rules.scoring import IN_FLIGHT_SECONDS, Tap, Timing
from bot.party.rules.view import PartyView, Phase
from bot.party.store import live, results
from bot.party.store.live import Saved
from bot.store.database import StoreError
from bot.tables.dependencies import Dependencies

LATEST_START_SECONDS = 15 * 60  # after its time, for a scheduled party
_LONGEST_STOP_SECONDS = 5 * 60
_SECONDS = {Phase.WATCH: 3, Phase.ANSWER: 3, Phase.ROUND_OVER: 5}
_LEAST_WAITING_SECONDS = 3
_AFTER_STORE_ERROR_SECONDS = 2
# A busy bot may be behind with the taps. It waits while those that were made in time still arrive.
_BACKLOG_SECONDS = 0.25
# Discord allows five edits in five seconds. Those that only count the answers leave one for a step.
_MOST_EDITS, _EDIT_WINDOW_SECONDS, _COUNT_GAP_SECONDS = 4, 5.05, 1


class Display(Protocol):
    """A party's message. Showing raises the exceptions of `bot.live.errors`."""

    async def show(self, view: PartyView, answered: Sequence[Person], closes_at: float) -> float:
        """Returns Discord's time at which it was accepted."""

    async def show_result(self) -> None: ...

    def move_down(self) -> None:
        """The board will be posted at the bottom, though not during a question."""

    def message_posted(self, message_id: int, height: int) -> None: ...

    def deleted(self, message_ids: set[int]) -> bool: ...


class _Question:
    """The answers to the open question. They are saved together when it closes."""

    def __init__(self, party: Party, also_expected: set[int]) -> None:
        self.taps: dict[int, Tap] = {}  # by user id
        self.timing: Timing | None = None  # until Discord has accepted it
        self.hinted = self.closed = False
        self.counted = 0  # how many answers the board shows
        self.room_left = MOST_PLAYERS - len(party.players)
        expected = party.expected()
        self.waits_for = expected | also_expected if expected else None

    @property
    def all_answered(self) -> bool:
        return self.waits_for is not None and not self.waits_for


class LiveParty(Listener):
    def __init__(
        self,
        dependencies: Dependencies,
        saved: Saved,
        display: Display,
        on_end: Callable[["LiveParty"], None],
    ) -> None:
        self.opening, self.party, saved_at, self.ended = saved
        self.display = display
        self.publisher = Publisher(dependencies.tasks, self, f"Party {self.opening.id}")
        self._dependencies = dependencies
        self._on_end = on_end
        self._lock = asyncio.Lock()
        self._online = False
        # It is None at a question's step if that question was interrupted.
        self._question: _Question | None = None
        self._too_late: set[int] = set()  # who tapped since the last question closed
        self._step_ends_at: float | None = None  # until Discord has accepted the step
        self._edits = deque([-inf] * _MOST_EDITS, _MOST_EDITS)  # when the latest were made
        self._step_alarm, self._edit_alarm = Alarm(), Alarm()
        self._count_is_due = False
        # Each edit uploads the picture of a server's own cards again, which a count is not worth.
        self._shows_counts = not isinstance(self.party.script.deals[0].cards[0], OwnPicture)
        self._board_was_deleted = False  # during this step
        self._gives_up_at = self._deadline_from(saved_at)
        self._wait_until_shown()

    @property
    def view(self) -> PartyView:
        return self.party.view(hinted=bool(self._question and self._question.hinted))

    # What members do

    def answer(self, person: Person, question: int, label: Label, at: float) -> None:
        """A tap on a card of the board that had this question. `at` is Discord's time."""
        asked, user_id, party = self._question, person.id or 0, self.party
        if asked is None or asked.closed or question != party.question:
            if len(self._too_late) < MOST_PLAYERS:
                self._too_late.add(user_id)  # so that quicker players cannot shut them out
            return
        card = party.script.deals[party.step.round].spread.index.get(label)
        if user_id in asked.taps or card is None or card == party.step.cards[0]:
            return
        if user_id not in party.players:
            if asked.room_left <= 0:
                raise Refused("party_full", most=MOST_PLAYERS)
            asked.room_left -= 1
        tap = asked.taps[user_id] = Tap(person, card, at)
        if asked.waits_for:
            asked.waits_for.discard(user_id)
        if self._step_ends_at is None or asked.timing is None:
            return
        soon = time.monotonic() + _BACKLOG_SECONDS
        if asked.all_answered:
            self._end_step_at(0)
        elif asked.hinted and soon > self._step_ends_at and asked.timing.in_time(tap):
            self._end_step_at(soon)
        self._show_count()

    async def withdraw(self, user_id: int) -> None:
        async with self._lock:
            if self._question:
                self._question.taps.pop(user_id, None)

    def begin(self) -> None:
        if self.party.step.phase is Phase.WAITING:
            self._end_step_at(0)

    def move_down(self) -> None:
        self.display.move_down()
        if self.party.step.phase is Phase.WAITING or self.publisher.failing:
            self.publisher.update_now()

    async def stop(self, by: Person) -> None:
        async with self._lock:
            await self._end(Ending.STOPPED, by)

    async def give_up(self) -> None:
        """Ends it as it stands, with no result shown."""
        async with self._lock:
            self.publisher.stop()
            await self._end(Ending.CHANNEL_LOST)
            await self._close()

    # What happens around it

    def set_online(self, online: bool) -> None:
        was_online, self._online = self._online, online
        if was_online and not online:
            self._question = None
            self._wait_until_shown()
        elif online and not was_online:
            if self.party.step.phase is Phase.QUESTION and not self.ended:
                self._end_step_at(0)
            elif self.ended or not is_due(self._gives_up_at):
                self.publisher.update_now()

    def message_posted(self, message_id: int, height: int) -> None:
        self.display.message_posted(message_id, height)

    def messages_deleted(self, message_ids: set[int]) -> None:
        if self.display.deleted(message_ids):
            self._board_was_deleted = True
            self._wait_until_shown()  # the step gets all of its time again
            self._show_step()

    def permissions_changed(self) -> None:
        self.publisher.permissions_changed()

    async def channel_lost(self) -> None:
        await self.give_up()

    def pause(self) -> None:
        """For when the bot closes."""
        self.publisher.stop()
        self._step_alarm.clear()
        self._edit_alarm.clear()

    # For the publisher

    async def show(self) -> None:
        if self.ended:
            await self.display.show_result()
            await self._close()
            return
        party, asked = self.party, self._question
        if asked is None and party.step.phase is Phase.QUESTION:
            return
        hinted, taps = bool(asked and asked.hinted), asked.taps if asked else {}
        answered = [tap.person for tap in taps.values()]
        self._edits.append(time.monotonic())
        at = await self.display.show(self.view, answered, self._closes_at(hinted))
        self._edits[-1] = time.monotonic()
        same_question = asked is self._question and (asked is None or hinted == asked.hinted)
        if party is self.party and same_question and not self.ended:
            self._shown(at, len(answered))

    def attempted(self) -> None:
        if self.publisher.gone or (self.publisher.lost and self.ended):
            self._dependencies.tasks.start(self.give_up())

    # Its steps

    def _shown(self, at: float, answers: int) -> None:
        asked, half = self._question, self.opening.terms.seconds / 2
        if asked:
            asked.counted, self._count_is_due = answers, False
        if self._step_ends_at is None and self._online:
            if asked is None:
                waiting = max(_LEAST_WAITING_SECONDS, self._seconds_until_start())
                seconds = _SECONDS.get(self.party.step.phase, waiting)
            elif asked.timing and asked.hinted:
                asked.timing, seconds = asked.timing.with_hint(at), half + IN_FLIGHT_SECONDS
            else:
                asked.timing, seconds = asked.timing or Timing(half, at), half
            self._end_step_at(0 if asked and asked.all_answered else time.monotonic() + seconds)
        self._show_count()

    async def _advance(self) -> None:
        async with self._lock:
            try:
                if self.ended:
                    return
                if is_due(self._gives_up_at):
                    blocked = self._online and (self.publisher.refusal or self._board_was_deleted)
                    await self._end(Ending.CHANNEL_LOST if blocked else Ending.INTERRUPTED)
                elif self._step_ends_at is not None and is_due(self._step_ends_at):
                    await self._end_step()
            except StoreError:
                self._step_alarm.set(time.monotonic() + _AFTER_STORE_ERROR_SECONDS, self._on_alarm)

    async def _end_step(self) -> None:
        asked, dependencies = self._question, self._dependencies
        if ending := self.party.ending:
            await self._end(ending)
            return
        if asked and not (asked.all_answered or asked.closed):
            if not asked.hinted:
                asked.hinted = True
                self._wait_until_shown()
                self._show_step()
                return
            if not await dependencies.gateway_is_alive(self.opening.guild_id):
                self._question = None
        if asked and asked is self._question and asked.timing:
            asked.closed = True
            following = self.party.answered(asked.taps, asked.timing)
        else:
            following = self.party.next()
        now = dependencies.now()
        self.party = await live.save(dependencies.db, self.opening, following, now)
        self._question, self._gives_up_at = None, self._deadline_from(now)
        self._board_was_deleted = False
        if self.party.step.phase is Phase.QUESTION and self._online:
            self._question, self._too_late = _Question(self.party, self._too_late), set()
        self._wait_until_shown()
        self._show_step()

    async def _end(self, ending: Ending, by: Person | None = None) -> None:
        if self.ended:
            return
        dependencies = self._dependencies
        await results.end(dependencies.db, self.opening, self.party, ending, dependencies.now(), by)
        self.ended, self._question = True, None
        self._step_alarm.clear()
        self._edit_alarm.clear()
        self._on_end(self)
        if self._online:
            self.publisher.update_now()

    async def _close(self) -> None:
        await live.close(self._dependencies.db, self.opening.id)
        self.pause()
        self._dependencies.events.remove(self, self.opening.guild_id)

    # Its times

    def _wait_until_shown(self) -> None:
        self._step_ends_at = None
        if not self.ended:
            self._step_alarm.set(self._gives_up_at, self._on_alarm)

    def _end_step_at(self, moment: float) -> None:
        self._step_ends_at = moment
        self._step_alarm.set(moment, self._on_alarm)

    def _on_alarm(self) -> None:
        if not is_due(self._gives_up_at):  # so that not even a bug leaves the channel held
            self._step_alarm.set(self._gives_up_at, self._on_alarm)
        self._dependencies.tasks.start(self._advance())

    def _show_step(self) -> None:
        if self._online:
            self._edit_alarm.set(self._edits[0] + _EDIT_WINDOW_SECONDS, self.publisher.update)

    def _show_count(self) -> None:
        asked = self._question if self._shows_counts else None
        if asked and asked.counted < len(asked.taps) and not self._count_is_due:
            self._count_is_due, edits = True, self._edits
            moment = max(edits[1] + _EDIT_WINDOW_SECONDS, edits[-1] + _COUNT_GAP_SECONDS)
            # Just before the next step, it would only delay that one.
            if max(moment, time.monotonic()) + IN_FLIGHT_SECONDS < (self._step_ends_at or 0):
                self._edit_alarm.set(moment, self.publisher.update)

    def _closes_at(self, hinted: bool) -> float:
        """The time of day at which the open question closes, for its countdown."""
        half, ends_at = self.opening.terms.seconds / 2, self._step_ends_at
        second_half = half + IN_FLIGHT_SECONDS
        left = (second_half if hinted else half) if ends_at is None else ends_at - time.monotonic()
        return self._dependencies.now() + left + (0 if hinted else second_half)

    def _seconds_until_start(self) -> float:
        return self.opening.starts_at - self._dependencies.now()

    def _deadline_from(self, saved_at: float) -> float:
        """When a party that has not gone on from its step ends as it stands."""
        seconds = saved_at - self._dependencies.now() + _LONGEST_STOP_SECONDS
        if self.party.step.phase is Phase.WAITING:
            late = _LONGEST_STOP_SECONDS if self.opening.starter else LATEST_START_SECONDS
            seconds = self._seconds_until_start() + late
        return time.monotonic() + seconds
