"""What a race's public message says, from its start to its result."""

import asyncio
from collections import Counter
from itertools import takewhile

from bot.discord_ui.context import Context
from bot.discord_ui.message import Post, Upload, controls_on
from bot.discord_ui.server_style import ServerStyles
from bot.game.word_pairs import missed_first, pair_key
from bot.races.messages import buttons
from bot.races.store import deals, ending, live, standings, transcripts
from bot.races.store.records import Race
from bot.races.text.public import hidden_result_text, progress_text, result_text
from bot.standings.messages.podium import PODIUM_PLACES, Placed, podium
from bot.store import packs, pair_history
from bot.store.database import Database
from bot.text.acts import act_lines
from bot.text.catalogue import Words
from bot.text.packs import met_by_lines, most_missed_lines

_PLACES_SHOWN = 5  # so that the whole message and its buttons fit a phone


async def progress_post(db: Database, words: Words, race: Race, ends_at: float) -> Post:
    """A duel's `pings` are for its first message."""
    page = await standings.page(db, race, size=_PLACES_SHOWN)
    challenge = await live.challenge(db.read, race)
    controls = [buttons.play_button(words, race), buttons.end_button(words, race)]
    if page.unanswered:
        controls.insert(1, buttons.decline_button(words, race))
    elif page.paging.pages > 1:
        controls.append(buttons.standings_button(words, race))
    pings = [challenge.opponent_id] if challenge.opponent_id and not challenge.quiet else []
    in_list = await packs.list_size(db, race.guild_id, race.options.pack)
    return Post(progress_text(words, page, challenge, ends_at, in_list), controls, pings=pings)


async def result_post(db: Database, words: Words, race: Race) -> Post | None:
    """None if it came to nothing: it was withdrawn, or is a duel that was never accepted."""
    page, acts = await standings.page(db, race, size=_PLACES_SHOWN), await ending.acts_of(db, race)
    details = {act.detail for act in acts}
    if page.unanswered or ending.WITHDRAWN in details:
        return None
    controls = [buttons.review_button(words, race), buttons.practice_button(words, race)]
    done = act_lines(words, acts, duel=race.duel)
    if ending.HIDDEN in details:
        text = hidden_result_text(words, race, done)
        return Post(text, [*controls, buttons.standings_button(words, race)])
    controls.insert(0, buttons.rematch_button(words, race))
    if page.paging.pages > 1:
        controls.append(buttons.standings_button(words, race))
    winners = await standings.winners(db, race)
    notes = [*await _word_list_lines(db, words, race), *done]
    text = result_text(words, page, winners, notes)
    pings = [each.id for each in winners if each.id and f"<@{each.id}>" in text]
    picture = await _podium(db, words, race) if winners and page.players > 1 else None
    return Post(text, buttons.in_rows(controls), picture, pings)


async def show_missing_result(
    db: Database, styles: ServerStyles, context: Context, race: Race
) -> bool:
    """If a member pressed the progress of a race that has ended, it becomes the result.

    That needs no permission, so it works where the result could not be posted.
    """
    pressed = context.interaction.message
    if pressed is None or ("race", [str(race.id)]) not in controls_on(pressed):
        return False
    stored = await deals.load(db, race.guild_id, race.id)
    if not (stored and stored.ended):
        return False
    await context.defer()  # a picture may take a while
    if post := await result_post(db, (await styles.of(race.guild_id)).words, stored):
        return await context.update(post)
    await context.delete_reply(or_tapped=True)
    return True


async def _podium(db: Database, words: Words, race: Race) -> Upload | None:
    entries = await standings.everyone(db, race)
    placed = [
        Placed(place, attempt.person, words("race.turns", count=attempt.finish.turns))
        for place, attempt in takewhile(lambda each: (each.place or 0) <= PODIUM_PLACES, entries)
        if place and attempt.finish
    ]
    sign = words("duel.sign" if race.duel else "race.sign")
    return await podium(race.guild_id, words, placed, sign, race.id) if placed else None


async def _word_list_lines(db: Database, words: Words, race: Race) -> list[str]:
    which = race.guild_id, race.options.pack
    if not (in_list := await packs.list_size(db, *which)):
        return []
    listed = await packs.current_pairs(db, *which)
    boards = await transcripts.of_race(db, race.id)

    def count() -> tuple[Counter[tuple[str, str]], int]:
        played = [missed_first(*board) for board in boards]
        missed = (pair.sides for pairs in played for pair in pairs if pair.missed)
        return Counter(listed.get(pair_key(sides), sides) for sides in missed), len(played)

    lines = most_missed_lines(words, *await asyncio.to_thread(count))
    if in_list > race.options.pairs:
        lines += met_by_lines(words, *await pair_history.who_met_all(db, *which, in_list))
    return lines
