"""A tournament at one moment, and who may join it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, Self

from bot.game.options import Options
from bot.game.refusal import Refused
from bot.game.seats import Person, alias_of
from bot.tournaments.rules import scoring
from bot.tournaments.rules.scoring import Result, Standing
from bot.tournaments.rules.seating import Seating

FEWEST_PLAYERS = 4
MOST_PLAYERS = 100
TURN_SECONDS = 20
PODIUM_PLACES = 3

# Once it has begun, a tournament goes on for as long as it can fill one table.
_FEWEST_TO_GO_ON = 2


class Format(NamedTuple):
    """The options of `/pelman tournament`. `options` are those of every table."""

    rounds: int
    seats: int
    minutes: int
    preset: str
    options: Options


class Status(StrEnum):
    JOINED = "joined"
    LEFT = "left"
    REMOVED = "removed"


class Finish(StrEnum):
    """Why a tournament is over."""

    PLAYED_OUT = "played_out"
    TOO_FEW = "too_few"
    NO_THREADS = "no_threads"
    CANCELLED = "cancelled"
    LAPSED = "lapsed"  # nobody pressed Begin


@dataclass(frozen=True, slots=True)
class Entrant:
    """`joined_in` is the round in which they last pressed Join, or 0 for the sign-up."""

    person: Person
    status: Status = Status.JOINED
    joined_in: int = 0


@dataclass(frozen=True, slots=True)
class RoundTable:
    """One table of one round. It gets a thread, then a game, and at last its `results`."""

    round: int
    number: int  # from 1
    players: tuple[int, ...]
    results: Mapping[int, Result] = field(default_factory=dict)
    thread_id: int | None = None
    game_id: int | None = None
    seconds_played: float = 0


@dataclass(frozen=True, slots=True)
class Tournament:
    """A player is known by their key in `entrants`, which stays when the person is forgotten."""

    id: int
    guild_id: int
    channel_id: int
    organiser_id: int | None
    format: Format
    opened_at: float
    last_round: int  # below `format.rounds` if it was told to end early
    round: int = 0  # 0 during the sign-up
    finish: Finish | None = None
    entrants: Mapping[int, Entrant] = field(default_factory=dict)
    tables: tuple[RoundTable, ...] = ()
    threads: Mapping[int, int] = field(default_factory=dict)  # ids, by the number in their names
    removed_aliases: frozenset[int] = frozenset()  # of those who were removed, and then forgotten

    @property
    def round_tables(self) -> list[RoundTable]:
        return [table for table in self.tables if table.round == self.round]

    @property
    def unscored_tables(self) -> list[RoundTable]:
        return [table for table in self.tables if not table.results]

    @property
    def tables_in_play(self) -> list[RoundTable]:
        return [table for table in self.unscored_tables if table.game_id]

    @property
    def undealt_tables(self) -> list[RoundTable]:
        return [table for table in self.unscored_tables if not table.game_id]

    @property
    def scores_by_table(self) -> list[dict[int, int]]:
        return [
            {player: result.score for player, result in table.results.items()}
            for table in self.tables
            if table.results
        ]

    @property
    def active_players(self) -> list[int]:
        """Who would be seated if a round began now."""
        last_absence = {
            player: table.round
            for table in self.tables
            for player, result in table.results.items()
            if result.absent
        }
        return [
            player
            for player, entrant in self.entrants.items()
            if entrant.status is Status.JOINED and last_absence.get(player, 0) <= entrant.joined_in
        ]

    @property
    def seated_players(self) -> list[int]:
        """Everyone who has had a table, in the order in which they joined."""
        return sorted({player for table in self.tables for player in table.players})

    @property
    def removable_players(self) -> list[int]:
        """Those who have joined, or are in the standings."""
        return sorted({*self.active_players, *(each.player for each in self.standings)})

    @property
    def standings(self) -> list[Standing]:
        """Of everyone who has been seated and was not removed."""
        players = [p for p in self.seated_players if self.entrants[p].status is not Status.REMOVED]
        return scoring.standings(players, self.scores_by_table)

    @property
    def podium(self) -> list[Standing]:
        """Empty until the tournament is over, and for one that was cancelled."""
        if self.finish in (None, Finish.CANCELLED):
            return []
        return [each for each in self.standings if each.place <= PODIUM_PLACES and each.score]

    def finish_after_round(self) -> Finish | None:
        """Why no round follows the one that has just been scored, or None if one does."""
        if self.round >= self.last_round:
            return Finish.PLAYED_OUT
        return Finish.TOO_FEW if len(self.active_players) < _FEWEST_TO_GO_ON else None

    def player_of(self, user_id: int | None) -> int | None:
        return next((p for p, each in self.entrants.items() if each.person.id == user_id), None)

    def table_of(self, player: int | None) -> RoundTable | None:
        """Where a player sits in this round."""
        return next((table for table in self.round_tables if player in table.players), None)

    def joined(self, person: Person) -> Self:
        """During a round, Join also says "seat me again, even if I timed out of this one"."""
        self.require_open()
        player, active = self.player_of(person.id), self.active_players
        removed = player is not None and self.entrants[player].status is Status.REMOVED
        if removed or (person.id is not None and alias_of(person.id) in self.removed_aliases):
            raise Refused("tournament.removed")
        if self.round >= self.last_round:
            raise Refused("tournament.last_round")
        if player not in active and len(active) >= MOST_PLAYERS:
            raise Refused("tournament.full", most=MOST_PLAYERS)
        if player is None:
            player = max(self.entrants, default=0) + 1
        entrant = Entrant(person, Status.JOINED, self.round)
        return replace(self, entrants={**self.entrants, player: entrant})

    def left(self, user_id: int) -> Self:
        self.require_open()
        player = self.player_of(user_id)
        if player is None or self.entrants[player].status is not Status.JOINED:
            raise Refused("tournament.not_joined")
        return self._with_status(player, Status.LEFT)

    def without(self, player: int) -> Self:
        """The tournament with this player removed. They cannot join again."""
        self.require_open()
        if player not in self.removable_players:
            raise Refused("tournament.target_not_joined")
        return self._with_status(player, Status.REMOVED)

    def ending_after_this_round(self) -> Self:
        self.require_open()
        return replace(self, last_round=self.round or self.last_round)

    def finished(self, finish: Finish) -> Self:
        """Tables that are in play stay, to be scored. Those that were never dealt are dropped."""
        tables = tuple(table for table in self.tables if table.game_id)
        return replace(self, finish=self.finish or finish, tables=tables)

    def in_next_round(self, seating: Seating) -> Self:
        number = self.round + 1
        tables = (RoundTable(number, nth, players) for nth, players in enumerate(seating, 1))
        return replace(self, round=number, tables=(*self.tables, *tables))

    def with_table(self, table: RoundTable) -> Self:
        """Replaces the table that has the same round and number."""
        tables = (
            table if (each.round, each.number) == (table.round, table.number) else each
            for each in self.tables
        )
        return replace(self, tables=tuple(tables))

    def with_thread(self, number: int, thread_id: int) -> Self:
        return self if self.finish else replace(self, threads={**self.threads, number: thread_id})

    def without_thread(self, thread_id: int) -> Self:
        """A table that was about to be dealt in that thread waits for another."""
        threads = {number: each for number, each in self.threads.items() if each != thread_id}
        tournament = replace(self, threads=threads)
        for table in self.undealt_tables:
            if table.thread_id == thread_id:
                tournament = tournament.with_table(replace(table, thread_id=None))
        return tournament

    def with_threads_assigned(self) -> Self:
        """Gives the free threads to tables that have none.

        A thread is free as soon as its table is scored, so a round can be played in fewer threads
        than it has tables.
        """
        taken = {table.thread_id for table in self.unscored_tables}
        free = (
            thread_id for _, thread_id in sorted(self.threads.items()) if thread_id not in taken
        )
        waiting = (table for table in self.undealt_tables if table.thread_id is None)
        tournament = self
        for table, thread_id in zip(waiting, free, strict=False):
            tournament = tournament.with_table(replace(table, thread_id=thread_id))
        return tournament

    def require_open(self) -> None:
        if self.finish:
            raise Refused("tournament.over")

    def require_ready_to_begin(self) -> None:
        self.require_open()
        if self.round:
            raise Refused("tournament.begun")
        if (count := len(self.active_players)) < FEWEST_PLAYERS:
            raise Refused("tournament.too_few", fewest=FEWEST_PLAYERS, joined=count)

    def _with_status(self, player: int, status: Status) -> Self:
        entrant = replace(self.entrants[player], status=status)
        return replace(self, entrants={**self.entrants, player: entrant})


class Progress(NamedTuple):
    """What the tournament's message shows. Times are seconds since 1970."""

    tournament: Tournament
    next_round_at: float | None = None
    thread_problem: str | None = None  # why tables are waiting, as the reason of a `Refused`


class PlayedIn(NamedTuple):
    """The tournament that a game belongs to. `channel_id` is where its message is."""

    tournament_id: int
    channel_id: int
    more_rounds: bool  # whether a round follows that game's
    cancelled: bool
