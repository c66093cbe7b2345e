"""What members ask of a tournament, and who may ask it. Each raises `Refused` or takes effect."""

from bot.game.powers import Power
from bot.game.refusal import Refused
from bot.game.seats import Person, seat_of, was_dealt_in
from bot.game.state import Game
from bot.tournaments.live.live import LiveTournament
from bot.tournaments.rules.state import Tournament


class MustResign(Refused):
    """The act would cost the moderator their own place, and they have not agreed to that."""

    def __init__(self) -> None:
        super().__init__("tournament.must_resign")


async def join(live: LiveTournament, person: Person) -> Tournament:
    return await live.change(lambda now: now.joined(person))


async def leave(live: LiveTournament, user_id: int) -> Tournament:
    return await live.change(lambda now: now.left(user_id))


async def begin(live: LiveTournament) -> None:
    await live.change(Tournament.begin)


async def act(
    live: LiveTournament,
    power: Power,
    moderator: Person,
    target: int | None = None,
    game_id: int | None = None,
    *,
    resign: bool,
) -> None:
    """The caller has checked the moderator's permission. `resign` says that they have agreed."""

    def change(now: Tournament) -> Tournament:
        after = now.after_act(power, moderator, target, game_id)
        # Checked here, because they may have been seated since they were asked.
        if now.must_resign_to_act(moderator.id) and not resign:
            raise MustResign
        return after

    await live.change(change)


def require_organiser(live: LiveTournament, user_id: int, *, moderator: bool) -> None:
    if not (moderator or user_id == live.state.organiser_id):
        raise Refused("tournament.organiser")


def require_power_over(game: Game, power: Power, user_id: int, *, moderator: bool) -> None:
    """Nobody may kick or stop at their own table, because the game's loss would then not count."""
    if power is Power.STOP_TABLE and seat_of(game.seats, user_id) is not None:
        raise Refused("tournament.no_vote")
    if not moderator or was_dealt_in(game.seats, user_id):
        raise Refused("tournament.no_host")
