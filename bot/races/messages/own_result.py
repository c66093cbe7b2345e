"""What one member sees once their board is over: their result, its review and the standings."""

from dataclasses import dataclass, replace
from functools import partial

from bot.discord_ui.connection import clock
from bot.discord_ui.message import Control, Post, control_id
from bot.discord_ui.paging import previous_and_next
from bot.game import flow
from bot.game.refusal import Refused, UnknownMessage
from bot.races.live.races import Races
from bot.races.messages import buttons
from bot.races.rules.racing import PLACES_IN_BRIEF, RaceKind
from bot.races.rules.review import Transcript
from bot.races.store import attempts, deals, ending, standings, transcripts
from bot.races.store.records import Attempt, Race
from bot.races.text.private import TURNS_ON_A_PAGE, OwnResult, own_result_text, review_text
from bot.races.text.standings import standings_text
from bot.store.paging import Paging
from bot.text.catalogue import Words


@dataclass(frozen=True, slots=True)
class ResultMessages:
    races: Races
    race: Race
    user_id: int
    words: Words

    async def result(self) -> Post:
        race, attempt = await self._load()
        page = await standings.page(self.races.db, race, 1, attempt, PLACES_IN_BRIEF)
        next_deal = await self.races.dailies.next_deal_at(race) if race.day else None
        transcript = await self._transcript(race, attempt)
        turns = len(transcript.spots) // 2 if transcript else 0
        at_limit, acts = turns >= flow.MOST_PRIVATE_TURNS, await ending.acts_of(self.races.db, race)
        result = OwnResult(attempt, page, next_deal, transcript, at_limit, acts)
        # Someone who reached the limit of turns could tell others the pairs that they never saw.
        if transcript and attempt and (attempt.finish or not await self.races.closes_at(race)):
            result = await self._with_words(result, transcript)
        text = own_result_text(self.words, result, clock.now())
        return Post(text, buttons.in_rows(self._result_buttons(result)))

    async def review(self, number: int) -> Post:
        race, attempt = await self._load()
        transcript = await self._transcript(race, attempt)
        if transcript is None:
            raise Refused("nothing_to_review")
        mistakes = transcript.mistakes()
        if not mistakes:
            return Post(self.words("review.nothing_lost"))
        paging = Paging.nearest(number, len(mistakes), TURNS_ON_A_PAGE)
        id_of = partial(control_id, "review_page", race.id)
        controls = previous_and_next(self.words, paging, id_of)
        return Post(review_text(self.words, mistakes, paging), controls)

    async def standings(self, number: int) -> Post:
        race, attempt = await self._load()
        page = await standings.page(self.races.db, race, number, attempt)
        id_of = partial(control_id, "race_page", race.id)
        controls = previous_and_next(self.words, page.paging, id_of)
        return Post(standings_text(self.words, page, clock.now()), controls)

    async def _load(self) -> tuple[Race, Attempt | None]:
        """The race as it is now, and the member's attempt if they are a known player in it."""
        race = await deals.load(self.races.db, self.race.guild_id, self.race.id)
        if race is None:
            raise UnknownMessage
        attempt = await attempts.find(self.races.db, race, self.user_id)
        return race, attempt if attempt and attempt.person.id and attempt.status else None

    async def _transcript(self, race: Race, attempt: Attempt | None) -> Transcript | None:
        """None while they can still turn a card, because it would tell them where cards lie."""
        if attempt is None or (not attempt.over and await self.races.closes_at(race)):
            return None
        transcript = await transcripts.load(self.races.db, attempt.id)
        return transcript if transcript and transcript.spots else None

    async def _with_words(self, result: OwnResult, transcript: Transcript) -> OwnResult:
        packs, guild_id, pack = self.races.packs, self.race.guild_id, self.race.options.pack
        pairs = await packs.played_pairs(guild_id, pack, *transcript)
        progress = await packs.progress(guild_id, self.user_id, pack) if pairs else None
        return replace(result, word_pairs=pairs, progress=progress)

    def _result_buttons(self, result: OwnResult) -> list[Control]:
        words, race, attempt, controls = self.words, result.standings.race, result.attempt, []
        if race.day and attempt and attempt.finish:
            controls.append(buttons.share_button(words, race, attempt))
        if race.day and result.next_deal_at is None:
            controls.append(buttons.play_button(words, race))
        if result.standings.can_be_played_again:
            controls.append(buttons.rematch_button(words, race))
        if result.transcript and result.transcript.mistakes():
            controls.append(buttons.review_button(words, race))
        main = race.kind is RaceKind.PRACTICE or bool(result.progress)
        controls.append(buttons.practice_button(words, race, main=main))
        if race.kind in (RaceKind.RACE, RaceKind.DAILY):
            controls.append(buttons.standings_button(words, race))
        return controls
