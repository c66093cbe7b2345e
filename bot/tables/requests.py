"""What players ask of a table, and who may ask it. Each raises `Refused` or takes effect."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import ceil

from bot.game.actions import Kick, KickIdle, Leave, RemoveBot, Solve, Stop, VoteStop
from bot.game.drawing import read_drawing
from bot.game.labels import Label
from bot.game.lobby import ABSENT_HOST_SECONDS, Closing, Lobby
from bot.game.powers import Act, Power
from bot.game.refusal import Refused
from bot.game.seats import Person, people, seat_of, was_dealt_in
from bot.game.state import Game
from bot.store.puzzles import is_solved_by
from bot.tables.table import Table


async def join(table: Table, person: Person) -> None:
    async with table.lock() as saved:
        before = saved.lobby
        await saved.change_lobby(before.joined(person))
        if before.starts_by_itself and (saved.lobby.is_full or not saved.lobby.expected):
            with suppress(Refused):  # they have their seat, and `Deal` tells the host what is wrong
                await saved.begin()


async def leave(
    table: Table, user_id: int, *, lobby_only: bool = False, act: Act | None = None
) -> None:
    """`act` is given if someone else made them leave."""
    async with table.lock() as saved:
        if lobby_only or isinstance(saved.state, Lobby):
            await saved.change_lobby(saved.lobby.left(user_id))
        else:
            await saved.play(Leave(require_seat(saved.game, user_id)), act)


async def remove_bot(table: Table, user_id: int) -> None:
    """The bot was removed from the table's private thread, which this member made."""
    async with table.lock() as saved:
        await saved.play(RemoveBot(require_seat(saved.game, user_id)))


async def kick(table: Table, caller: Person, target: Person, *, moderator: bool) -> None:
    assert caller.id and target.id
    async with table.lock() as saved:
        state = saved.state
        _require_hosted(table)
        if not (moderator or host_of(state) == caller.id):
            raise Refused("host_or_moderator")
        _refuse_former_player(state, caller.id)
        if target.id == caller.id:
            raise Refused("kick_yourself")
        if not is_seated(state, target.id):
            raise Refused("target_not_seated")
        if isinstance(state, Lobby):
            await saved.change_lobby(saved.lobby.without(target.id))
        else:
            # A moderator who plays could otherwise cancel a loss.
            action = KickIdle if is_seated(state, caller.id) else Kick
            await saved.play(
                action(require_seat(state, target.id)), Act(Power.KICK, caller, target)
            )


async def stop(table: Table, caller: Person, *, moderator: bool) -> bool:
    """Stops the table, or counts the caller's vote. Returns whether the table has stopped."""
    assert caller.id
    async with table.lock() as saved:
        state = saved.state
        _require_hosted(table)
        _refuse_former_player(state, caller.id)
        if isinstance(state, Lobby):
            if not (moderator or host_of(state) == caller.id):
                raise Refused("host_or_moderator")
            await saved.change_lobby(replace(saved.lobby, closed=Closing.STOPPED))
        elif is_seated(state, caller.id):  # even a moderator, who could otherwise cancel a loss
            await saved.play(VoteStop(require_seat(state, caller.id)))
        elif moderator:
            await saved.play(Stop(), Act(Power.STOP, caller))
        else:
            raise Refused("player_or_moderator")
        return table.finished


async def change_lobby(table: Table, user_id: int, change: Callable[[Lobby], Lobby]) -> Lobby:
    """Makes a change that only the host may make, and returns the lobby as it was before."""
    async with table.lock() as saved:
        lobby = hosted(table, user_id)
        await saved.change_lobby(change(lobby))
        return lobby


async def draw_layout(table: Table, user_id: int, text: str) -> None:
    def drawn(lobby: Lobby) -> Lobby:
        drawing = read_drawing(text, lobby.options.cards)
        return lobby.changed({"layout": "custom", "drawing": drawing})

    await change_lobby(table, user_id, drawn)


async def deal(table: Table, user_id: int) -> None:
    """The host deals. Once the host has been away for a while, so may anyone who is seated."""
    async with table.lock() as saved:
        lobby = saved.lobby
        if not lobby.has(user_id):
            raise Refused("not_seated")
        if host_of(lobby) == user_id:
            if hosted(table, user_id).needs_drawing:
                raise Refused("needs_drawing")
        elif (left := saved.host_seen_at + ABSENT_HOST_SECONDS - time.monotonic()) > 0:
            raise Refused("host_deals", count=ceil(left))
        elif lobby.needs_drawing:  # only the host could draw it
            await saved.change_lobby(lobby.changed({"layout": "grid"}))
        await saved.begin()


async def flip(
    table: Table, user_id: int, labels: tuple[Label, ...], *, after_flips: int | None = None
) -> None:
    """With `after_flips`, the move is refused unless its player has made exactly that many."""
    async with table.lock() as saved:
        seat = require_seat(saved.game, user_id)
        if after_flips not in (None, saved.game.seats[seat].flips):
            raise Refused("stale")
        await table.flip(seat, labels)


async def solve(table: Table, user_id: int, answer: str, *, turn: int | None = None) -> bool:
    """Returns whether `answer` was right. With `turn`, it is refused in any other turn."""
    async with table.lock() as saved:
        game = saved.game
        seat = require_seat(game, user_id)
        if game.seats[seat].hurried and (game.mover != seat or turn not in (None, game.turn)):
            raise Refused("answer_too_late")
        if turn not in (None, game.turn):
            raise Refused("stale")
        millis = table.move_millis
        puzzle = game.deal.puzzle if game.may_solve and game.mover == seat else None
        right = puzzle is not None and await asyncio.to_thread(is_solved_by, puzzle, answer)
        await saved.play(Solve(seat, right, millis))
        return right


def hosted(table: Table, user_id: int) -> Lobby:
    """The table's lobby, if the caller is its host. That also shows that the host is present."""
    lobby = table.saved.lobby
    if host_of(lobby) != user_id:
        raise Refused("host_only")
    table.saved.host_seen_at = time.monotonic()
    return lobby


def require_seat(game: Game, user_id: int) -> int:
    seat = seat_of(game.seats, user_id)
    if seat is None:
        raise Refused("not_seated")
    return seat


def is_seated(state: Lobby | Game, user_id: int) -> bool:
    if isinstance(state, Lobby):
        return state.has(user_id)
    return seat_of(state.seats, user_id) is not None


def _require_hosted(table: Table) -> None:
    """Any other kind of table has its own rules for kicking and stopping."""
    if not table.saved.kind.hosted:
        raise Refused("stale")


def _refuse_former_player(state: Lobby | Game, user_id: int) -> None:
    """A moderator who has left a game could otherwise cancel their loss with a stop or a kick."""
    dealt_in = isinstance(state, Game) and was_dealt_in(state.seats, user_id)
    if dealt_in and not is_seated(state, user_id):
        raise Refused("out_of_the_game")


def host_of(state: Lobby | Game) -> int | None:
    if isinstance(state, Lobby):
        return next((person.id for person in state.people), None)
    return next((seat.user_id for seat in people(state.seats)), None)
