"""Makes a tournament's games follow what its moderators have decided."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from bot.game.actions import Action, Kick, Leave, Stop, TimeUp
from bot.game.powers import Power
from bot.game.refusal import Refused
from bot.game.seats import Exit, Seat
from bot.tables.registry import Registry
from bot.tournaments.rules.scoring import is_void
from bot.tournaments.rules.state import Finish, RoundTable, Tournament


class Referee:
    """Acts are saved before the games hear of them, so a restart loses none.

    `finished` is called when a game ends, and `seats_lost` when players time out of one.
    """

    def __init__(
        self,
        registry: Registry,
        *,
        finished: Callable[[], None],
        seats_lost: Callable[[Tournament, RoundTable, list[int]], None],
    ) -> None:
        self._registry = registry
        self._finished = finished
        self._seats_lost = seats_lost
        self._timed_out: dict[int | None, list[int]] = {}  # players, by game id
        self._lost: set[int | None] = set()  # game ids
        self._lost_threads: set[int] = set()

    def without_lost_games(self, tournament: Tournament) -> Tournament:
        """A table whose game was lost before it was scored is dealt again.

        One whose thread was lost goes on in another, so nobody gains by deleting or locking it.
        """
        for thread_id in self._lost_threads.intersection(tournament.threads.values()):
            tournament = tournament.without_thread(thread_id)
        self._lost_threads.clear()
        for each in tournament.tables_in_play:
            if each.game_id in self._lost:
                tournament = tournament.with_table(replace(each, game_id=None))
        return tournament.finished(tournament.finish) if tournament.finish else tournament

    async def check(self, tournament: Tournament) -> None:
        for each in tournament.tables_in_play:
            table = await self._registry.get(each.game_id or 0)
            if table is None:
                self._lost.add(each.game_id)
                continue
            table.on_finish = self._finished
            if table.board.needs_channel and table.key.channel_id == each.thread_id:
                self._lost_threads.add(table.key.channel)
            seats = table.saved.game.seats
            self._note_lost_seats(tournament, each, seats)
            for action in _actions_due(tournament, each, seats):
                with suppress(Refused):  # the game is over, or the next check tries again
                    async with table.lock() as saved:
                        await saved.play(action)

    def _note_lost_seats(
        self, tournament: Tournament, each: RoundTable, seats: tuple[Seat, ...]
    ) -> None:
        players = [p for p, s in zip(each.players, seats, strict=True) if s.exit is Exit.TIMED_OUT]
        if players != self._timed_out.get(each.game_id, []):
            self._timed_out[each.game_id] = players
            self._seats_lost(tournament, each, players)


def _actions_due(
    tournament: Tournament, table: RoundTable, seats: tuple[Seat, ...]
) -> Iterator[Action]:
    """Those who are out leave first, so that a moderator who cancels cannot win by it."""
    acts = {(act.power, act.target) for act in tournament.acts if act.detail == str(table.game_id)}
    for index, (seat, player) in enumerate(zip(seats, table.players, strict=True)):
        entrant = tournament.entrants[player]
        if seat.present and entrant.status.is_out:
            yield Leave(index)
        elif seat.present and (Power.KICK, entrant.person) in acts:
            yield Kick(index)
    cancelled = tournament.finish is Finish.CANCELLED
    if (Power.STOP_TABLE, None) in acts or is_void(seats, cancelled=cancelled):
        yield Stop()
    elif tournament.finish:
        yield TimeUp()
