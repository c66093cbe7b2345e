"""The result of a party, and its standings. Both are made from the database alone."""

from functools import partial

from babel.dates import format_date
from discord import ButtonStyle

from bot.discord_ui.message import Post, button, control_id
from bot.discord_ui.paging import previous_and_next
from bot.party.rules.facts import Result
from bot.party.store import results
from bot.party.text.results import result_text, standings_text, winners_of
from bot.standings.messages.podium import Placed, podium
from bot.store.database import Database
from bot.store.paging import Paging
from bot.store.servers import ServerSettings
from bot.text.catalogue import Words


async def result_post(db: Database, words: Words, settings: ServerSettings, result: Result) -> Post:
    top = await results.standings(db, result)
    text, upload = result_text(words, result, top), None
    again = words("button.rematch" if top else "button.party")
    controls = [button(again, "party_again", result.id, style=ButtonStyle.success)]
    if top:
        controls.append(button(words("button.standings"), "party_standings", result.id))
    if winners := winners_of(result, top):
        placed = [
            Placed(each.place, each.person, words("figure.points", count=each.score.points))
            for each in top
            if each.score.points
        ]
        day = format_date(settings.today(result.ended_at), "medium", words.language)
        upload = await podium(result.guild_id, words, placed, day, result.id)
    pings = [each.person.id for each in winners if each.person.id and f"@{each.person.id}" in text]
    return Post(text, controls, upload, pings)


async def standings_post(
    db: Database, words: Words, result: Result, page: int, user_id: int
) -> Post:
    paging = Paging.nearest(page, result.players)
    text = standings_text(words, await results.standings(db, result, paging), paging, user_id)
    return Post(
        text, previous_and_next(words, paging, partial(control_id, "party_page", result.id))
    )
