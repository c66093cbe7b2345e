"""The button that opens a page of a leaderboard."""

from bot.discord_ui.message import Control, button
from bot.store.leaderboards import Listing

NOBODY = 0  # as a message's owner, so that everyone who presses gets a private copy


def page_button(
    label: str, listing: Listing, page: int | str, owner: int, *, disabled: bool = False
) -> Control:
    return button(
        label, "leaderboard", listing.ranking, listing.period, page, owner, disabled=disabled
    )
