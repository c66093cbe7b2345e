"""What one member sees of a race or a daily deal: their board, their result and the standings."""

from dataclasses import dataclass, replace
from functools import partial

from discord import ButtonStyle

from bot.discord_ui.board.card_buttons import card_buttons
from bot.discord_ui.connection import clock
from bot.discord_ui.message import Control, Post, button, control_id
from bot.discord_ui.paging import previous_and_next
from bot.game.refusal import Refused
from bot.game.view import View
from bot.races.live.races import Races
from bot.races.messages.buttons import play_button, rematch_button, standings_button
from bot.races.rules.racing import GRACE_SECONDS
from bot.races.store import attempts, deals, standings
from bot.races.store.records import Attempt, Race
from bot.races.store.standings import Standings
from bot.races.text.board import private_board_text
from bot.races.text.results import own_result_text
from bot.races.text.standings import standings_text
from bot.store.database import Database
from bot.store.paging import PAGE_SIZE
from bot.tables.display import Summary
from bot.text.catalogue import Words

# The action of a board's last button. Its id holds the step that the board shows.
RULES = "race_rules"

_PLACES_BELOW_RESULT = 5


@dataclass(frozen=True, slots=True)
class PrivateMessages:
    db: Database
    races: Races
    race: Race
    user_id: int
    words: Words

    async def board(self, table_id: int, scene: View | Summary) -> Post:
        """The cards, or the result if no more can be turned. It is always a V2 message."""
        race, closes_at = self.race, await self.races.closes_at(self.race)
        if isinstance(scene, Summary) or closes_at is None:
            return replace(await self.result(), v2=True)
        rules = button(self.words("button.rules"), RULES, scene.step)
        return Post(
            private_board_text(self.words, race, scene, closes_at, clock.now()),
            card_buttons(scene, rules, "race_card", race.id, table_id),
            v2=True,
        )

    async def result(self) -> Post:
        attempt, page = await self._standings(1, _PLACES_BELOW_RESULT)
        race, words, ends_at = page.race, self.words, await self.races.closes_at(page.race)
        controls = [standings_button(words, race)]
        if race.day and (ends_at := (ends_at or 0) - GRACE_SECONDS) <= clock.now():
            ends_at = None
            controls.insert(0, play_button(words, race))
        if race.ended and not race.day:
            controls.insert(0, rematch_button(words, race))
        if race.day and attempt and attempt.finish:
            controls.insert(0, _share_button(words, race, attempt))
        return Post(own_result_text(words, attempt, page, ends_at), controls)

    async def standings(self, number: int) -> Post:
        _, page = await self._standings(number, PAGE_SIZE)
        id_of = partial(control_id, "race_page", page.race.id)
        controls = previous_and_next(self.words, page.paging, id_of)
        return Post(standings_text(self.words, page), controls)

    async def _standings(self, number: int, size: int) -> tuple[Attempt | None, Standings]:
        race = await deals.load(self.db, self.race.guild_id, self.race.id)  # it may have ended
        if race is None:
            raise Refused("stale")
        attempt = await attempts.find(self.db, race, self.user_id)
        own = attempt if attempt and attempt.person.id else None
        return own, await standings.page(self.db, race, number, own, size)


def _share_button(words: Words, race: Race, attempt: Attempt) -> Control:
    label = words("button.shared" if attempt.shared else "button.share")
    return button(label, "share", race.id, style=ButtonStyle.success, disabled=attempt.shared)
