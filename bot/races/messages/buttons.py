"""The buttons of races, daily deals and practices, apart from the cards."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.discord_ui.message import Control, button
from bot.races.store.records import Attempt, Race
from bot.text.catalogue import Words

_IN_A_ROW = 3  # four of these would wrap on a phone


def play_button(words: Words, race: Race | None = None) -> Control:
    """For a daily deal, or no race, it opens the deal of the day on which it is pressed."""
    action = ("race", str(race.id)) if race and not race.day else ("daily",)
    return button(words("button.play"), *action, style=ButtonStyle.primary)


def end_label(words: Words, race: Race) -> str:
    return words("button.end_duel" if race.duel else "button.end_race")


def end_button(words: Words, race: Race) -> Control:
    return button(end_label(words, race), "race_end", race.id)


def decline_button(words: Words, duel: Race) -> Control:
    return button(words("button.decline"), "duel_decline", duel.id)


def standings_button(words: Words, race: Race) -> Control:
    return button(words("button.standings"), "race_standings", race.id)


def rematch_button(words: Words, race: Race) -> Control:
    return button(words("button.rematch"), "race_again", race.id, style=ButtonStyle.success)


def review_button(words: Words, race: Race) -> Control:
    return button(words("button.review"), "review", race.id)


def practice_button(words: Words, race: Race, *, main: bool = False) -> Control:
    style = ButtonStyle.primary if main else ButtonStyle.secondary
    pack, pairs = race.options.pack, race.options.pairs
    return button(words("button.practice"), "practice", pack, pairs, style=style)


def share_button(words: Words, race: Race, attempt: Attempt) -> Control:
    label = words("button.shared" if attempt.shared else "button.share")
    return button(label, "share", race.id, style=ButtonStyle.success, disabled=attempt.shared)


def in_rows(controls: Sequence[Control]) -> Sequence[Control]:
    """Four make two rows of two."""
    in_a_row = 2 if len(controls) == _IN_A_ROW + 1 else _IN_A_ROW
    for index, control in enumerate(controls):
        control.row = index // in_a_row
    return controls
