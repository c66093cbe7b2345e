"""A game at one moment, face-down cards included."""

from dataclasses import dataclass, replace
from typing import Self

from bot.game.actions import Deal
from bot.game.cards import Card
from bot.game.layouts import Spread
from bot.game.options import Options
from bot.game.seats import Exit, Player, Seat, places
from bot.game.view import Ending, Event, News, Phase, Turned, View

# Stored with each game. Raise it, and keep the old behaviour for older games, whenever the same
# actions would replay to a different result.
RULES_VERSION = 1

HURRIED_SECONDS = 15

_NO_DEAL = Deal((), Spread(0, 0, ()))


@dataclass(frozen=True, slots=True)
class Game:
    """Cards are known by their index in `deal`. Fields shared with `View` are described there."""

    options: Options
    seats: tuple[Seat, ...]
    dealer: int
    deal: Deal = _NO_DEAL
    lying: tuple[int, ...] = ()  # not yet taken
    seen: tuple[int, ...] = ()  # not yet taken, and shown in an earlier turn
    turned: tuple[int, ...] = ()
    phase: Phase = Phase.BETWEEN_ROUNDS
    news: News = News(Event.DEALT)
    step: int = 0
    round: int = 0
    rounds_finished: int = 0
    turn: int = 0
    mover: int | None = None
    contenders: tuple[int, ...] = ()
    run: int = 0  # pairs the mover has taken since the turn came to them
    may_solve: bool = False
    tried: tuple[int, ...] = ()  # seats that have had their last try at the rebus
    ending: Ending | None = None

    @classmethod
    def seated(cls, options: Options, players: tuple[Player, ...], dealer: int) -> Self:
        """A game that waits for its first deal."""
        return cls(options, tuple(Seat(player) for player in players), dealer)

    @property
    def open_card(self) -> int | None:
        return self.turned[0] if len(self.turned) == 1 else None

    @property
    def turn_seconds(self) -> int:
        """How long the mover's turn may last."""
        if self.mover is not None and self.seats[self.mover].hurried:
            return min(self.options.turn_seconds, HURRIED_SECONDS)
        return self.options.turn_seconds

    @property
    def leaders(self) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(places(self.seats)) if place == 1)

    @property
    def kicked(self) -> bool:
        return any(seat.exit is Exit.KICKED for seat in self.seats)

    @property
    def winners(self) -> tuple[int, ...]:
        """Who won at the table. Whether that goes on record is for the standings to say."""
        decided = self.ending in (Ending.PLAYED_OUT, Ending.FORFEIT) and not self.kicked
        return self.leaders if decided else ()

    def card_at(self, index: int) -> Card:
        """The card on a spot. The rules read cards only through this method."""
        return self.deal.cards[index]

    def with_seat(self, index: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))

    def view(self) -> View:
        """The only way that anything about the cards leaves the rules."""
        spots, puzzle = self.deal.spread.spots, self.deal.puzzle
        if puzzle and self.rounds_finished < self.round:
            puzzle = replace(puzzle, id="", answers=())
        return View(
            options=self.options,
            seats=self.seats,
            spread=self.deal.spread,
            face_down=tuple(spots[i].label for i in self.lying if i not in self.turned),
            face_up=tuple(Turned(spots[i].label, self.card_at(i)) for i in self.turned),
            phase=self.phase,
            news=self.news,
            step=self.step,
            round=self.round,
            turn=self.turn,
            dealer=self.dealer,
            mover=self.mover,
            contenders=self.contenders,
            may_solve=self.may_solve,
            puzzle=puzzle,
            ending=self.ending,
            winners=self.winners,
            kicked=self.kicked,
        )
