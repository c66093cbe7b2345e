"""A tournament at one moment, and who may join it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, Self

from bot.game.options import Options
from bot.game.powers import Act, Power
from bot.game.presets import round_minutes, usual_minutes
from bot.game.refusal import Refused
from bot.game.seats import Person, alias_of
from bot.tournaments.rules import scoring
from bot.tournaments.rules.scoring import Result, Standing
from bot.tournaments.rules.seating import Seating

FEWEST_PLAYERS = 4
MOST_PLAYERS = 100
TURN_SECONDS = 20
PODIUM_PLACES = 3

# Stored with each tournament. In version 1, rounds played did not order equal totals, and acts
# were not recorded.
RULES_VERSION = 2

# Once it has begun, a tournament goes on for as long as it can fill one table.
_FEWEST_TO_GO_ON = 2
_MINUTES_BETWEEN_ROUNDS = 0.5  # the pause, and finding the next table


class Format(NamedTuple):
    """The options of `/pelman tournament`. `options` are those of every table."""

    rounds: int
    seats: int
    minutes: int
    preset: str
    options: Options

    @property
    def likely_minutes(self) -> int:
        """For the whole tournament. Most games end before their table's time is used up."""
        each = min(self.minutes, usual_minutes(self.options)) + _MINUTES_BETWEEN_ROUNDS
        return round_minutes(self.rounds * each)

    def seconds_each(self, players: int) -> int:
        """A table's time is shared equally, so that being slow costs only one's own."""
        return 60 * self.minutes // players


class Status(StrEnum):
    JOINED = "joined"
    LEFT = "left"
    REMOVED = "removed"
    RESIGNED = "resigned"  # they acted as a moderator in play, and so have no place and no scores

    @property
    def is_out(self) -> bool:
        """Whether they have no place in the standings, and cannot join again."""
        return self in (Status.REMOVED, Status.RESIGNED)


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


@dataclass(frozen=True, slots=True)
class Tournament:
    """A player is known by their key in `entrants`, which stays when the person is forgotten.

    A moderator who acts during play is in `entrants` as resigned, even if they had not joined.
    The `detail` of a kick or a stop is its game's id.
    """

    id: int
    guild_id: int
    channel_id: int
    organiser_id: int | None
    format: Format
    opened_at: float
    last_round: int  # below `format.rounds` if it was told to end early
    begun: bool = False
    round: int = 0  # 0 until the first is seated
    finish: Finish | None = None
    entrants: Mapping[int, Entrant] = field(default_factory=dict)
    tables: tuple[RoundTable, ...] = ()
    threads: Mapping[int, int] = field(default_factory=dict)  # ids, by the number in their names
    removed_aliases: frozenset[int] = frozenset()  # of those who were out, and then forgotten
    acts: tuple[Act, ...] = ()
    rules_version: int = RULES_VERSION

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
        """Of everyone who has been seated and is not out."""
        players = [p for p in self.seated_players if not self.entrants[p].status.is_out]
        played = Counter(p for t in self.tables for p, each in t.results.items() if not each.absent)
        rounds_played = played if self.rules_version >= 2 else {}
        return scoring.standings(players, self.scores_by_table, rounds_played)

    @property
    def has_next_round(self) -> bool:
        return not self.finish and self.round < self.last_round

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

    def table_with(self, game_id: int) -> RoundTable | None:
        return next((table for table in self.tables if table.game_id == game_id), None)

    def is_out(self, user_id: int) -> bool:
        player = self.player_of(user_id)
        out = player is not None and self.entrants[player].status.is_out
        acted_and_forgot = any(act.alias and act.is_by(user_id) for act in self.acts)
        return out or acted_and_forgot or alias_of(user_id) in self.removed_aliases

    def must_resign_to_act(self, user_id: int | None) -> bool:
        """Whether they have a place to lose: they have been seated, or are about to be."""
        player = self.player_of(user_id)
        if player is None or self.entrants[player].status is Status.RESIGNED:
            return False
        return player in self.seated_players or (self.round > 0 and player in self.active_players)

    def joined(self, person: Person) -> Self:
        """During a round, Join also says "seat me again, even if I timed out of this one"."""
        self.require_open()
        player, active = self.player_of(person.id), self.active_players
        if self.is_out(person.id or 0):
            raise Refused("tournament.removed")
        if self.round >= self.last_round:
            raise Refused("tournament.last_round")
        if player not in active and len(active) >= MOST_PLAYERS:
            raise Refused("tournament.full", most=MOST_PLAYERS)
        return self._with_entrant(Entrant(person, Status.JOINED, self.round))

    def left(self, user_id: int) -> Self:
        self.require_open()
        player = self.player_of(user_id)
        if player is None or self.entrants[player].status is not Status.JOINED:
            raise Refused("tournament.not_joined")
        return self._with_status(player, Status.LEFT)

    def begin(self) -> Self:
        self.require_open()
        if self.begun:
            raise Refused("tournament.begun")
        if (count := len(self.active_players)) < FEWEST_PLAYERS:
            raise Refused("tournament.too_few", fewest=FEWEST_PLAYERS, joined=count)
        return replace(self, begun=True)

    def after_act(
        self, power: Power, moderator: Person, target: int | None = None, game_id: int | None = None
    ) -> Self:
        """Records the act, and what it costs. The referee then does what it means for the games."""
        self.require_open()
        after = self._after_power(power, moderator, target, game_id)
        if self.round:  # even if they have not joined, or they could act first and then join
            after = after._with_entrant(Entrant(moderator, Status.RESIGNED))
        person = self.entrants[target].person if target else None
        return replace(after, acts=(*self.acts, Act(power, moderator, person, str(game_id or ""))))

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
        """A table that had that thread waits for another."""
        threads = {number: each for number, each in self.threads.items() if each != thread_id}
        tournament = replace(self, threads=threads)
        for table in self.unscored_tables:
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
        waiting = (table for table in self.unscored_tables if table.thread_id is None)
        tournament = self
        for table, thread_id in zip(waiting, free, strict=False):
            tournament = tournament.with_table(replace(table, thread_id=thread_id))
        return tournament

    def require_open(self) -> None:
        if self.finish:
            raise Refused("tournament.over")

    def _after_power(
        self, power: Power, moderator: Person, target: int | None, game_id: int | None
    ) -> Self:
        if power is Power.CANCEL:
            return self.finished(Finish.CANCELLED)
        if power is Power.END_EARLY:
            if not (self.round and self.has_next_round):
                raise Refused("tournament.already_last")
            return replace(self, last_round=self.round)
        own_table = self.table_of(self.player_of(moderator.id))
        if power is Power.REMOVE:
            if target is None or target not in self.removable_players:
                raise Refused("tournament.target_not_joined")
            if own_table and not own_table.results and target in own_table.players:
                raise Refused("own_table")
            return self._with_status(target, Status.REMOVED)
        if self.table_with(game_id or 0) not in self.tables_in_play:
            raise Refused("game_over")
        return self

    def _with_entrant(self, entrant: Entrant) -> Self:
        player = self.player_of(entrant.person.id) or max(self.entrants, default=0) + 1
        return replace(self, entrants={**self.entrants, player: entrant})

    def _with_status(self, player: int, status: Status) -> Self:
        entrant = replace(self.entrants[player], status=status)
        return replace(self, entrants={**self.entrants, player: entrant})


class Progress(NamedTuple):
    """What the tournament's message shows. Times are seconds since 1970."""

    tournament: Tournament
    next_round_at: float | None = None
    thread_problem: str | None = None  # why tables are waiting, as the reason of a `Refused`
