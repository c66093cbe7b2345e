"""The buttons that several messages of races and daily deals have."""

from discord import ButtonStyle

from bot.discord_ui.message import Control, button
from bot.races.store.records import Race
from bot.text.catalogue import Words


def play_button(words: Words, race: Race) -> Control:
    """For a daily deal, it opens the deal of the day on which it is pressed."""
    action = ("daily",) if race.day else ("race", str(race.id))
    return button(words("button.play"), *action, style=ButtonStyle.primary)


def standings_button(words: Words, race: Race) -> Control:
    return button(words("button.standings"), "race_standings", race.id)


def rematch_button(words: Words, race: Race) -> Control:
    return button(words("button.rematch"), "race_again", race.id, style=ButtonStyle.success)
