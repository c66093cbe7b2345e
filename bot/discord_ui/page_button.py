"""The buttons that open a page of a leaderboard or of standings."""

from collections.abc import Callable

from discord import ui

from bot.discord_ui.message import Control, control_id
from bot.store.leaderboards import Listing
from bot.text.catalogue import Words

NOBODY = 0  # as a message's owner, so that everyone who presses gets a private copy


def page_button(
    label: str, listing: Listing, page: int | str, owner: int, *, disabled: bool = False
) -> Control:
    return ui.Button(label=label, custom_id=page_id(listing, page, owner), disabled=disabled)


def page_id(listing: Listing, page: int | str, owner: int) -> str:
    return control_id("leaderboard", listing.ranking, listing.period, page, owner)


def previous_and_next(
    words: Words, page: int, pages: int, id_of: Callable[[int], str]
) -> list[Control]:
    """No buttons if there is only one page. `id_of` gives the id that opens a page, from 1."""
    return [
        ui.Button(
            label=words(f"leaderboard.button.{name}"),
            custom_id=id_of(other),
            disabled=not 1 <= other <= pages,
        )
        for name, other in (("previous", page - 1), ("next", page + 1))
        if pages > 1
    ]
