"""Whether Discord accepted the first message of a table, a race or a tournament."""

import asyncio

from bot.game.refusal import Refused


class FirstPost:
    """`refusal` becomes None when a message is accepted, or else the reason why it was refused."""

    def __init__(self) -> None:
        self.refusal: asyncio.Future[Refused | None] = asyncio.get_running_loop().create_future()

    def note(self, refusal: Refused | None = None) -> None:
        """Notes Discord's answer to a message. Only the first answer counts."""
        if not self.refusal.done():
            self.refusal.set_result(refusal)
