"""Draws the picture of a board, with those of a server's own pictures that are up."""

import asyncio
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from random import Random

from bot.discord_ui.message import Upload
from bot.game.cards import Card, OwnPicture
from bot.game.labels import Label
from bot.game.layouts import lay_out
from bot.game.options import Board, Options
from bot.game.view import Event, View
from bot.render.above_buttons import draw_cards_up
from bot.render.own_pictures import Jpegs
from bot.render.table_picture import draw_board
from bot.render.themes import Theme
from bot.store import pictures
from bot.store.database import Database
from bot.text.cards import alt_text
from bot.text.catalogue import Words

Up = Mapping[Label, tuple[Card, Event]]

# Its own threads, so that no chart or replay is ever ahead of a board in the queue.
_THREADS = ThreadPoolExecutor(2, "board")


def warm_up() -> None:
    """Draws the classic board once, so that the first player does not wait for the cache."""
    classic = Options()
    spread = lay_out(classic.layout, classic.cards, classic.drawing, Random())
    _THREADS.submit(draw_board, View.undealt(classic, spread))


async def board_picture(
    db: Database, guild_id: int, words: Words, theme: Theme, view: View
) -> Upload | None:
    """The table, or the picture above its buttons. None for a board that has neither."""
    options = view.options
    if options.board is Board.PICTURE:
        jpegs = await _jpegs(db, guild_id, view.cards_up)
        loop = asyncio.get_running_loop()
        data = await loop.run_in_executor(_THREADS, draw_board, view, theme, jpegs)
        return Upload(data, "board.jpg" if jpegs else "board.png", alt_text(words, view))
    if options.board is Board.BUTTONS and options.has_own_pictures:
        return await above_buttons(db, guild_id, view.cards_up, alt_text(words, view), theme)
    return None


async def above_buttons(db: Database, guild_id: int, up: Up, alt: str, theme: Theme) -> Upload:
    """Post it with no card up too, because Discord may not let an edit add it."""
    jpegs, loop = await _jpegs(db, guild_id, up), asyncio.get_running_loop()
    data = await loop.run_in_executor(_THREADS, draw_cards_up, up, theme, jpegs)
    return Upload(data, "cards.jpg", alt)


async def _jpegs(db: Database, guild_id: int, up: Up) -> Jpegs:
    digests = {card.digest for card, _ in up.values() if isinstance(card, OwnPicture)}
    return await pictures.load(db, guild_id, digests) if digests else {}
