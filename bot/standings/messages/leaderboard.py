"""The menus and buttons of a leaderboard.

Each id ends with the member for whom the message turns. Anyone else gets a private copy.
"""

from collections.abc import Sequence

from discord import SelectOption, ui

from bot.discord_ui.message import Control, control_id, menu
from bot.discord_ui.paging import previous_and_next
from bot.standings.store.leaderboards import Listing, Page
from bot.standings.store.rankings import RANKINGS
from bot.standings.text.leaderboard import period_name
from bot.text.catalogue import Words

NOBODY = 0  # as a message's owner, so that everyone who presses gets a private copy
OWN_PAGE = "own"


def leaderboard_controls(
    words: Words, page: Page, periods: Sequence[str], owner: int
) -> list[Control]:
    listing = page.listing
    boards = {name: words(f"leaderboard.title.{name}") for name in RANKINGS}
    times = {key: period_name(words, key) for key in periods}
    controls = [
        _menu(boards, listing.ranking, "leaderboard_by", listing.period, owner),
        _menu(times, listing.period, "leaderboard_period", listing.ranking, owner),
        *previous_and_next(words, page.paging, lambda number: _page_id(listing, number, owner)),
    ]
    if page.paging.pages > 1:
        controls.append(page_button(words("leaderboard.button.own"), listing, OWN_PAGE, owner))
    return controls


def page_button(label: str, listing: Listing, page: int | str, owner: int) -> Control:
    return ui.Button(label=label, custom_id=_page_id(listing, page, owner))


def _page_id(listing: Listing, page: int | str, owner: int) -> str:
    return control_id("leaderboard", listing.ranking, listing.period, page, owner)


def _menu(labels: dict[str, str], chosen: str, action: str, *arguments: object) -> Control:
    choices = [SelectOption(label=labels[key], value=key, default=key == chosen) for key in labels]
    return menu(labels[chosen], choices, action, *arguments)
