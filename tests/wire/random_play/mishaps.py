"""What Discord and moderators do to the bot. Each lasts a few seconds, and is then undone."""

import asyncio
import time
from contextlib import suppress

BOARDS = ("send", "edit")
DELETES = ("delete", "bulk_delete")
TOKENS = ("callback", "followup", "edit_reply")
_PERMISSIONS = (
    *("view_channel", "send_messages", "send_messages_in_threads", "attach_files"),
    *("manage_messages", "read_message_history", "create_public_threads"),
)


class Mishaps:
    """`unanswerable` has the periods in which an interaction may rightly get no answer."""

    def __init__(self, server, rng):
        self._server, self._rng = server, rng
        self.count = 0
        self.unanswerable = []

    async def happen(self, community):
        """Goes on until it is cancelled."""
        kinds = (*[self._refuse] * 3, self._fail, self._fail, self._deny, self._moderate)
        while True:
            await asyncio.sleep(self._rng.uniform(1, 6))
            self.count += 1
            await self._rng.choice(kinds)(self._rng.choice(community.channels))

    async def _refuse(self, channel):
        routes, match = self._rng.choice(
            (
                ((*BOARDS, *DELETES, "history"), {"code": 50001}),
                (BOARDS, {"code": 50013}),
                (BOARDS, {"status": 400}),
                (("send",), {"code": 200000}),
                (("edit", "edit_reply"), {"code": 30046}),
                (("bulk_delete",), {"code": 60003}),
                (("create_thread",), {"status": 400, "code": 160006}),
                ((), {"code": 400001, "where": lambda request: request.uploads}),
            )
        )
        fault = self._server.faults.fail(*routes, channel=channel, times=None, **match)
        await self._lasts(fault.cancel)

    async def _fail(self, channel):
        faults, rng, began = self._server.faults, self._rng, time.monotonic()
        routes = rng.choice((BOARDS, BOARDS, DELETES, TOKENS))
        match = {"channel": channel, "after": rng.random() < 0.5, "times": rng.randint(1, 3)}
        kind = rng.choice(("503", "reset", "429", "slow", "stall", "cloudflare"))
        fault = {
            "503": lambda: faults.fail(*routes, status=503, **match),
            "reset": lambda: faults.reset(*routes, **match),
            "429": lambda: faults.rate_limit(*routes, retry_after=1, channel=channel),
            "slow": lambda: faults.slow(*routes, seconds=2, **match),
            "stall": lambda: faults.slow(*routes, seconds=12, **match | {"times": 1}),
            "cloudflare": lambda: faults.block(*routes, retry_after=2, channel=channel),
        }[kind]()
        try:
            await self._lasts(fault.cancel)
        finally:
            if fault.hits and (routes == TOKENS or kind == "cloudflare"):
                self.unanswerable.append((began, time.monotonic() + 2))

    async def _deny(self, channel):
        world, announce = self._server.world, self._rng.random() < 0.7
        world.deny(channel, self._rng.choice(_PERMISSIONS), announce=announce)
        await self._lasts(lambda: world.deny(channel))

    async def _moderate(self, channel):
        world, choice = self._server.world, self._rng.random()
        if not channel.parent or choice < 0.4:
            with suppress(IndexError):
                world.delete_message(self._rng.choice(channel.bot_messages[-3:]))
        elif choice < 0.6:
            world.update_thread(channel, archived=True)
        elif choice < 0.85:
            world.update_thread(channel, locked=True)
            await self._lasts(lambda: world.update_thread(channel, locked=False))
        else:
            self.unanswerable.append((time.monotonic(), time.monotonic() + 1))
            world.delete_channel(channel)

    async def _lasts(self, undo):
        try:
            await asyncio.sleep(self._rng.uniform(1, 7))
        finally:
            undo()
