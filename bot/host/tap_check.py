"""`pelman doctor --channel`: checks that a tap arrives, and that its answer changes the board.

Taps come through the gateway, so this opens a session of its own. A running bot hears them too,
and leaves them alone because their action is `doctor`.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from random import Random

import discord
from discord import ui

from bot.discord_ui.board.card_buttons import card_buttons
from bot.discord_ui.board.keys import keys
from bot.discord_ui.message import Post, Upload, button, control_id, parse_control_id, text_on
from bot.game.actions import Flip
from bot.game.dealing import shuffled
from bot.game.labels import Label
from bot.game.options import Options
from bot.game.rules import apply
from bot.game.seats import Person
from bot.game.state import Game
from bot.host.findings import Finding, Report, StepFailed, done, request
from bot.render.table_picture import draw_board
from bot.text.cards import alt_text
from bot.text.catalogue import Words

_ACTION = "doctor"
_WAIT_SECONDS = 60
_LOOK_SECONDS = 2  # for the host to see the last board change


@dataclass(frozen=True)
class _Board:
    step: str  # its name in the report
    first: Post
    after_tap: Callable[[str], Post]  # takes the coordinate or the key


def new_game(options: Options) -> Game:
    return apply(Game.seated(options, (Person(1, ""),), 0), shuffled(options, Random()))


class TapCheck:
    """`client` has logged in, and has the shard of the channel's server."""

    def __init__(
        self, client: discord.Client, channel_id: int, words: Words, report: Report
    ) -> None:
        self._client = client
        self._channel = client.get_partial_messageable(channel_id)
        self._words = words
        self._report = report

    async def run(self, *, pictures: bool) -> None:
        boards = [self._key_board(), self._button_board()] if pictures else [self._button_board()]
        async with AsyncExitStack() as stack:
            await self._connect(stack)
            waits = []
            for board in boards:
                message = await request(board.step, board.first.send(self._channel.send))
                stack.push_async_callback(_delete, message)
                waits.append(asyncio.create_task(self._answer_tap(board, message)))
                stack.callback(waits[-1].cancel)
            what = "a key and a card" if pictures else "a card"
            self._report(Finding("wait", "taps", f"Tap {what} in that channel, within a minute."))
            if any(await asyncio.gather(*waits)):
                await asyncio.sleep(_LOOK_SECONDS)

    async def _connect(self, stack: AsyncExitStack) -> None:
        connected = asyncio.ensure_future(self._client.wait_for("connect"))
        session = asyncio.create_task(self._client.connect(reconnect=False))
        stack.callback(connected.cancel)
        stack.callback(session.cancel)
        first, _ = await request(
            "gateway", asyncio.wait([connected, session], return_when=asyncio.FIRST_COMPLETED)
        )
        if session in first:
            await request("gateway", session)
            raise StepFailed("gateway", "The connection was closed. Check any proxy or firewall.")

    async def _answer_tap(self, board: _Board, message: discord.Message) -> bool:
        """Returns whether a tap arrived."""
        try:
            tap = await self._client.wait_for(
                "interaction", check=partial(_is_on, message), timeout=_WAIT_SECONDS
            )
        except TimeoutError:
            text = "No tap arrived. If you did tap, check any proxy or firewall."
            self._report(Finding("warn", board.step, text))
            return False
        try:
            self._report(await _change(board, message, tap))
        except StepFailed as failed:
            self._report(failed.finding._replace(text=f"The tap arrived. {failed.finding.text}"))
        return True

    def _button_board(self) -> _Board:
        game = new_game(Options().changed({"board": "buttons"}))

        def post(text: str, shown: Game) -> Post:
            last = button(self._words("doctor.button"), _ACTION, disabled=True)
            return Post(text, card_buttons(shown.view(), last, _ACTION), v2=True)

        def after_tap(label: str) -> Post:
            turned = apply(game, Flip(0, (Label.parse(label),), 0))
            return post(self._words("doctor.tapped", label=label), turned)

        return _Board("card", post(self._words("doctor.tap_card"), game), after_tap)

    def _key_board(self) -> _Board:
        view = new_game(Options()).view()

        def post(text: str, tapped: str | None = None) -> Post:
            controls = keys(0, view, None, [])
            for key in controls:
                assert isinstance(key, ui.Button)
                key.custom_id = control_id(_ACTION, key.label)
                if key.label == tapped:
                    key.style = discord.ButtonStyle.success
            return Post(text, controls)

        picture = Upload(draw_board(view), "board.png", alt_text(self._words, view))
        first = replace(post(self._words("doctor.tap_key")), upload=picture)
        return _Board("key", first, lambda key: post(self._words("doctor.tapped", label=key), key))


def _is_on(message: discord.Message, interaction: discord.Interaction) -> bool:
    return interaction.message is not None and interaction.message.id == message.id


async def _change(board: _Board, message: discord.Message, tap: discord.Interaction) -> Finding:
    """Answers as a game does, and then asks Discord what the board shows."""
    began = time.monotonic()
    assert tap.data is not None
    _, [label] = parse_control_id(str(tap.data.get("custom_id")))
    post = replace(board.after_tap(label), kept=message.attachments)
    for control in chain(*post.rows):
        if isinstance(control, ui.Button):
            control.disabled = True  # nothing would answer a second tap
    await request(board.step, post.edit(tap.response.edit_message))
    changed = done(board.step, f"The tap on {label} arrived, and the board changed", began)
    shown = await request(board.step, tap.original_response())
    if text_on(shown) != post.text:
        raise StepFailed(board.step, "Discord took the answer, but the board did not change.")
    if shown.attachments != message.attachments:
        raise StepFailed(board.step, "The board changed, but it lost its picture.")
    return changed


async def _delete(message: discord.Message) -> None:
    await request("delete", message.delete())
