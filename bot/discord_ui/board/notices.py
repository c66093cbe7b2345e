"""The short-lived messages under a board, such as a hint for a mistyped move."""

import asyncio
import logging
from collections.abc import Hashable

from bot.discord_ui.board import nonces
from bot.discord_ui.board.live_message import LiveMessage
from bot.discord_ui.connection.errors import NETWORK_ERRORS
from bot.discord_ui.connection.rate_limit import Urgency, urgency

log = logging.getLogger(__name__)

_HINT_SECONDS = 8


class Notices:
    def __init__(self, board: LiveMessage) -> None:
        self._board = board
        self._sending = asyncio.Lock()
        self._closed = False
        self._hinted: tuple[int, frozenset[Hashable]] = (0, frozenset())

    async def close(self) -> None:
        """Sends no more, and waits until the clean-up knows of any that is being sent."""
        async with self._sending:
            self._closed = True

    async def hint(self, turn: int, topic: Hashable, text: str) -> None:
        """Says nothing if `topic` has already had a hint in this turn."""
        hinted = self._hinted[1] if self._hinted[0] == turn else frozenset()
        if topic in hinted:
            return
        self._hinted = (turn, hinted | {topic})
        if message_id := await self._send(text):
            release = self._board.cleanup.release
            asyncio.get_running_loop().call_later(_HINT_SECONDS, release, message_id)

    async def post_last(self, text: str) -> None:
        """Posts a notice that stays after the table has closed. It is tried only once."""
        try:
            with urgency(Urgency.NOTICE):
                await self._board.channel.send(text)
        except NETWORK_ERRORS as error:
            log.info("A notice may not have been sent: %r", error)

    async def _send(self, text: str) -> int | None:
        async with self._sending:
            return None if self._closed else await self._post(text)

    async def _post(self, text: str) -> int | None:
        board, cleanup = self._board, self._board.cleanup
        nonce = nonces.for_text(board.key, text)
        cleanup.unconfirmed_nonces[nonce] = False
        await board.save()
        sent, lost = None, False
        try:
            with urgency(Urgency.NOTICE):
                sent = (await board.channel.send(text, nonce=nonce)).id
            cleanup.to_delete[sent] = False
        except NETWORK_ERRORS as error:
            log.info("A notice may not have been sent: %r", error)
            lost = not nonces.refused(error)
        if lost:
            cleanup.unconfirmed_nonces[nonce] = True
        else:
            del cleanup.unconfirmed_nonces[nonce]
        await board.save()
        cleanup.start()
        return sent
