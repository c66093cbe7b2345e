"""A turn's clock. It runs only while the mover can see the board and the bot can receive moves."""

import time


class TurnClock:
    __slots__ = ("_since", "_turn", "_used", "pinged")

    def __init__(self) -> None:
        self._turn: int | None = None
        self._used = 0.0
        self._since: float | None = None
        self.pinged = False

    def used(self, turn: int) -> float:
        """The seconds of `turn` that have been used."""
        if turn != self._turn:
            return 0.0
        return self._used + (0.0 if self._since is None else time.monotonic() - self._since)

    def run(self, turn: int) -> None:
        self.pinged = self.pinged and turn == self._turn
        self._used, self._turn, self._since = self.used(turn), turn, time.monotonic()

    def pause(self) -> None:
        if self._turn is not None:
            self._used, self._since = self.used(self._turn), None

    def restart(self) -> None:
        self._used = 0.0
        if self._since is not None:
            self._since = time.monotonic()
