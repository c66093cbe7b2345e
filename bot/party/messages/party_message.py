"""A party's one message: the invitation, then the board, and at last the result in a new one."""

from collections.abc import Sequence
from itertools import chain

import discord
from discord import ButtonStyle, ui

from bot.discord_ui.board.card_buttons import card_buttons
from bot.discord_ui.board.live_message import LiveMessage
from bot.discord_ui.board.pictures import above_buttons
from bot.discord_ui.board.refusals import display_errors
from bot.discord_ui.board.tap_answers import BoardTap
from bot.discord_ui.message import Post, Row, Upload, button, control_id
from bot.discord_ui.server_style import ServerStyles
from bot.game.cards import OwnPicture
from bot.game.layouts.screen import ABOVE_BUTTONS, room_under
from bot.game.seats import Person
from bot.party.messages.result import result_post
from bot.party.rules.facts import Opening
from bot.party.rules.view import PartyView, Phase
from bot.party.store import results
from bot.party.text.steps import board_text, waiting_text
from bot.store.database import Database
from bot.store.messages import MessageKey
from bot.store.servers import Servers
from bot.text.cards import cards_in_words
from bot.text.catalogue import Words

# A move takes two requests inside Discord's global limit, and so may the edits until the next tap.
_SECONDS_BETWEEN_MOVES = 12


class PartyMessage:
    def __init__(
        self,
        client: discord.Client,
        db: Database,
        servers: Servers,
        styles: ServerStyles,
        opening: Opening,
    ) -> None:
        def message(purpose: str, action: str) -> LiveMessage:
            key = MessageKey("live_parties", opening.id, purpose)
            known_by = [control_id(action, opening.id)]
            return LiveMessage(client, db, key, opening.guild_id, opening.channel_id, known_by)

        self._db = db
        self._servers = servers
        self._styles = styles
        self._opening = opening
        self._board, self._result = message("", "party_rules"), message("result", "party_again")
        self._summoned = self._was_waiting = False

    async def show(self, view: PartyView, answered: Sequence[Person], closes_at: float) -> float:
        words, board = await self._load(), self._board
        if view.phase is Phase.WAITING:
            post = await self._invitation(words, view)
        else:
            text = board_text(words, view, answered, closes_at)
            controls = _controls(words, self._opening.id, view)
            post = Post(text, controls, await self._picture(view), v2=True)
        moves = view.phase is not Phase.QUESTION and self._should_move(view, post)
        await board.put(post, at_bottom=moves)
        self._summoned &= not moves
        self._was_waiting = view.phase is Phase.WAITING
        return board.accepted_at

    async def show_result(self) -> None:
        words, guild_id = await self._load(), self._opening.guild_id
        result = await results.load(self._db, guild_id, self._opening.id)
        if result is None:
            return
        if not result.players and any(self._opening.is_by(act.by.id) for act in result.acts):
            with display_errors():  # its starter withdrew it, which is no news
                await self._board.remove()
        else:
            post = await result_post(self._db, words, await self._servers.get(guild_id), result)
            await self._result.put_in_place_of(self._board, post)

    async def acknowledge(self, tap: BoardTap) -> None:
        """Answers a tap without changing anything. Its token then serves for edits."""
        # First, so that an edit through the tap's token never waits for this request.
        await tap.acknowledge()
        await self._board.taps.answer(tap, delayed=True)

    def move_down(self) -> None:
        self._summoned = True

    def message_posted(self, message_id: int, height: int) -> None:
        self._board.note_posted(message_id, height)

    def deleted(self, message_ids: set[int]) -> bool:
        return self._board.deleted(message_ids)

    async def _load(self) -> Words:
        await self._board.load()
        return (await self._styles.of(self._opening.guild_id)).words

    async def _invitation(self, words: Words, view: PartyView) -> Post:
        opening, role_id = self._opening, None
        controls = [button(words("button.rules"), "party_rules", opening.id)]
        if opening.starter:
            start = button(
                words("button.start"), "party_start", opening.id, style=ButtonStyle.success
            )
            controls.insert(0, start)
        else:
            role_id = (await self._servers.get(opening.guild_id)).party_role
        text = waiting_text(words, opening, view, role_id)
        return Post(text, controls, role_ping=None if self._board.id else role_id)

    async def _picture(self, view: PartyView) -> Upload | None:
        """Only a server's own pictures need one."""
        if not any(isinstance(card, OwnPicture) for _, card in view.face_up):
            return None
        guild_id, up = self._opening.guild_id, view.cards_up
        style = await self._styles.of(guild_id)
        alt = cards_in_words(style.words, up, view.face_down)
        return await above_buttons(self._db, guild_id, up, alt, style.theme)

    def _should_move(self, view: PartyView, post: Post) -> bool:
        """It moves early, because it cannot move again until the next question is over."""
        chat = self._board.height_below()
        if self._was_waiting and view.phase is not Phase.WAITING:
            return chat > 0 or self._summoned
        width, height = ABOVE_BUTTONS
        room = room_under(len(post.rows), height / width if post.upload else 0, int(view.words))
        return self._board.age >= _SECONDS_BETWEEN_MOVES and (self._summoned or chat > room / 2)


def _controls(words: Words, party_id: int, view: PartyView) -> list[Row]:
    """The cards' ids change only when a question is asked, so a late tap cannot answer that one."""
    score = button(words("button.my_score"), "party_score", party_id)
    *rows, last = card_buttons(view, score, "party_card", party_id, view.question)
    for label, card in zip(view.spread.index, chain(*rows), strict=True):
        if view.hint and isinstance(card, ui.Button):  # nothing but the hint is blue
            card.style = ButtonStyle.primary if label in view.hint else ButtonStyle.secondary
    return [*rows, (*last, button(words("button.rules"), "party_rules", party_id))]
