"""What a tournament needs from the server where it is played."""

from collections.abc import Collection, Sequence
from typing import Protocol

from bot.tournaments.rules.state import Progress, RoundTable, Tournament


class TournamentDisplay(Protocol):
    """`show`, `call_players` and `offer_join` raise the exceptions of `bot.live.errors`."""

    async def show(self, progress: Progress) -> None:
        """Brings the tournament's public message up to date."""

    async def open_thread(self, number: int, avoid: Collection[int]) -> int:
        """Returns the id of a thread for a table. Raises `Refused` with the cause of a failure."""

    async def call_players(self, tournament: Tournament, table: RoundTable) -> None:
        """Mentions a table's players in its thread, once however often it is called.

        Raises `Refused` if the bot may not write in any thread of the channel.
        """

    async def offer_join(
        self, tournament: Tournament, table: RoundTable, players: Sequence[int]
    ) -> None:
        """Adds Join to the call, for players who have lost their seat and may still come."""

    def move_down(self) -> None:
        """The next `show` posts the message at the bottom of its channel, if it is not there."""

    def message_deleted(self, message_ids: set[int]) -> bool:
        """Notes that these messages were deleted. Returns whether the public one was among them."""
