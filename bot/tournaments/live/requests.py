"""What members ask of a tournament, and who may ask it. Each raises `Refused` or takes effect."""

from bot.game.refusal import Refused
from bot.game.seats import Person
from bot.tournaments.live.live import LiveTournament
from bot.tournaments.rules.seating import seat_at_random
from bot.tournaments.rules.state import Tournament


async def join(live: LiveTournament, person: Person) -> Tournament:
    return await live.change(lambda now: now.joined(person))


async def leave(live: LiveTournament, user_id: int) -> Tournament:
    return await live.change(lambda now: now.left(user_id))


async def begin(live: LiveTournament, user_id: int, *, moderator: bool) -> None:
    def begun(now: Tournament) -> Tournament:
        now.require_ready_to_begin()
        return now.in_next_round(seat_at_random(now.active_players, now.format.seats, live.rng))

    require_organiser(live, user_id, moderator=moderator)
    await live.change(begun)


async def remove(live: LiveTournament, user_id: int, player: int, *, moderator: bool) -> None:
    """Nobody may remove an opponent from a game that they are playing themselves."""

    def without(now: Tournament) -> Tournament:
        table = now.table_of(now.player_of(user_id))
        if table and not table.results and player in table.players:
            raise Refused("tournament.own_table")
        return now.without(player)

    require_organiser(live, user_id, moderator=moderator)
    await live.change(without)


async def end_after_this_round(live: LiveTournament, user_id: int, *, moderator: bool) -> None:
    require_organiser(live, user_id, moderator=moderator)
    await live.change(Tournament.ending_after_this_round)


async def cancel(live: LiveTournament, user_id: int, *, moderator: bool) -> None:
    require_organiser(live, user_id, moderator=moderator)
    await live.cancel()


def require_organiser(live: LiveTournament, user_id: int, *, moderator: bool) -> None:
    if not (moderator or user_id == live.state.organiser_id):
        raise Refused("tournament.organiser")
