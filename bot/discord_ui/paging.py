"""The buttons that turn the pages of any long list."""

from collections.abc import Callable

from discord import ui

from bot.discord_ui.message import Control
from bot.store.paging import Paging
from bot.text.catalogue import Words


def previous_and_next(words: Words, paging: Paging, id_of: Callable[[int], str]) -> list[Control]:
    """No buttons if there is only one page. `id_of` gives the id that opens a page, from 1."""
    page, pages = paging.number, paging.pages
    return [
        ui.Button(
            label=words(f"leaderboard.button.{name}"),
            custom_id=id_of(other),
            disabled=not 1 <= other <= pages,
        )
        for name, other in (("previous", page - 1), ("next", page + 1))
        if pages > 1
    ]
