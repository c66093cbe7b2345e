"""The button that opens a page of a leaderboard."""

from discord import ui

from bot.discord_ui.message import Control, control_id
from bot.standings.store.leaderboards import Listing

NOBODY = 0  # as a message's owner, so that everyone who presses gets a private copy


def page_button(
    label: str, listing: Listing, page: int | str, owner: int, *, disabled: bool = False
) -> Control:
    return ui.Button(label=label, custom_id=page_id(listing, page, owner), disabled=disabled)


def page_id(listing: Listing, page: int | str, owner: int) -> str:
    return control_id("leaderboard", listing.ranking, listing.period, page, owner)
