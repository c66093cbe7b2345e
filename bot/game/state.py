"""A game at one moment, face-down cards included."""

from dataclasses import dataclass, replace
from typing import Self

from bot.game.actions import Deal
from bot.game.cards import Card
from bot.game.layouts import Spread
from bot.game.options import Options
from bot.game.seats import Exit, Player, Seat, alias_of, places
from bot.game.view import RULES_VERSION, Ending, Event, News, Phase, Turned, View

__all__ = ["HURRIED_SECONDS", "RULES_VERSION", "Game"]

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
    earlier_turns: int = 0  # those of the rounds before this one
    mover: int | None = None
    contenders: tuple[int, ...] = ()
    run: int = 0  # pairs that the mover has taken in a row
    may_solve: bool = False
    tried: tuple[int, ...] = ()  # seats that have had their last try at the rebus
    bot_removed: bool = False  # by a player, and no card has been turned since
    ending: Ending | None = None
    rules_version: int = RULES_VERSION
    drawn: tuple[int, ...] = ()  # for a deal `in_order`, the spots that have been given a card

    @classmethod
    def seated(cls, options: Options, players: tuple[Player, ...], dealer: int) -> Self:
        """A game that waits for its first deal."""
        seats = map(Seat, players)
        with_aliases = (
            seat if seat.user_id is None else replace(seat, alias=alias_of(seat.user_id))
            for seat in seats
        )
        return cls(options, tuple(with_aliases), dealer)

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
    def seconds_left(self) -> float | None:
        """The mover's own time, in a game where each player has some."""
        millis = None if self.mover is None else self.seats[self.mover].millis_left
        return None if millis is None else millis / 1000

    @property
    def leaders(self) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(places(self.seats)) if place == 1)

    @property
    def kicked(self) -> bool:
        return any(seat.exit is Exit.KICKED for seat in self.seats)

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats. `bot.standings.rules.counting` decides whether the win is recorded."""
        decided = self.ending not in (None, Ending.DESERTED, Ending.STOPPED)
        return self.leaders if decided and not self.kicked else ()

    def card_at(self, index: int) -> Card:
        """The card on a spot. The rules read cards only through this method."""
        return self.deal.cards[self.drawn.index(index) if self.deal.in_order else index]

    def with_seat(self, index: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))

    def view(self) -> View:
        """What players may see. Code outside the rules learns about cards only from this."""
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
            rules_version=self.rules_version,
            run=self.run,
        )
