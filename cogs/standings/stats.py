"""`/pelman stats`."""

from collections.abc import Sequence

import discord
from cachetools import LRUCache
from discord import app_commands

from bot.commands.cog import PelmanCog, Services, control
from bot.discord_ui.connection import clock
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Post, Upload, button
from bot.game.refusal import Refused
from bot.game.seats import Level, Person
from bot.live.work_queue import in_thread, requested_by
from bot.races.pictures import Bar, draw_weeks
from bot.races.store import careers as racing_careers
from bot.races.store.careers import RacingCareer, Week
from bot.races.text.career import career_lines, solo_lines, week_labels, weeks_description
from bot.standings.live import play_back
from bot.standings.pictures.career import draw_career, stacked
from bot.standings.store import careers
from bot.standings.store.careers import Career
from bot.standings.text.stats import (
    best_lines,
    career_description,
    detail_lines,
    head_to_head_text,
    record_lines,
)
from bot.store import games, members
from bot.text.catalogue import Words
from bot.text.names import distinct_names
from bot.tournaments.store.records import podiums
from cogs.standings.names import refresh_name

_MOST_GAMES_CACHED = 5000
_FEWEST_GAMES_CHARTED, _FEWEST_WEEKS_CHARTED = 3, 2
_LINES_SHOWN = 8  # with both charts, more would not fit a phone's screen


class Stats(PelmanCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        # The winning seats, by game. A game with computers stores no result, so it is played again.
        self._winners: LRUCache[int, tuple[int, ...]] = LRUCache(_MOST_GAMES_CACHED)

    @app_commands.command()
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        async with responding(interaction, public=True) as context:
            with requested_by(context.guild_id, context.user_id):
                post = await self._post(context, player or interaction.user)
            await context.reply(post, public=True)

    @control("stats_details", replies=True)
    async def details(self, context: Context, user_id: str) -> None:
        name = f"<@{int(user_id)}>"
        with requested_by(context.guild_id, context.user_id):
            *_, lines = await self._record(context.words, context.guild_id, int(user_id))
        if not lines:  # their data has been deleted since
            raise Refused("no_record", name=name)
        await context.reply("\n".join([f"### {name}", *lines]))

    async def _post(self, context: Context, subject: discord.User | discord.Member) -> Post:
        db, guild_id, interaction = self.services.db, context.guild_id, context.interaction
        await refresh_name(db, subject)
        users = {user.id: user for user in (subject, interaction.user)}
        people = [Person(user.id, user.display_name, user.name) for user in users.values()]
        name, *caller = distinct_names(people, await members.sharing_a_name(db, guild_id, users))

        words = (await self.services.styles.of(guild_id)).words
        career, racing, lines = await self._record(words, guild_id, subject.id)
        if not lines:
            raise Refused("no_record", name=name)
        shown = [f"### {name}", *lines[:_LINES_SHOWN]]
        if caller:
            record = await careers.head_to_head(db, guild_id, context.user_id, subject.id)
            shown.append(head_to_head_text(words, caller[0], name, record))
        controls = []
        if len(lines) > _LINES_SHOWN:
            controls.append(button(words("button.details"), "stats_details", subject.id))

        upload = None
        weeks = racing.weeks if len(racing.weeks) >= _FEWEST_WEEKS_CHARTED else ()
        if (_has_chart(career) or weeks) and interaction.app_permissions.attach_files:
            upload = await in_thread(guild_id, _charts, words, career, weeks)
        return Post("\n".join(shown), controls, upload)

    async def _record(
        self, words: Words, guild_id: int, user_id: int
    ) -> tuple[Career, RacingCareer, list[str]]:
        """The lines that matter most come first."""
        db, who = self.services.db, (guild_id, user_id)
        settings = await self.services.servers.get(guild_id)
        career = await careers.career(db, *who)
        racing = await racing_careers.career(db, *who, settings, clock.now())
        beaten = await self._strongest_computer_beaten(*who)
        solo_bests = await careers.solo_bests(db, *who)
        lines = [
            *record_lines(words, career),
            *career_lines(words, racing),
            *best_lines(words, career, await podiums(db, *who), beaten, solo_bests),
            *solo_lines(words, racing),
            *detail_lines(words, career),
        ]
        return career, racing, lines

    async def _strongest_computer_beaten(self, guild_id: int, user_id: int) -> Level | None:
        for game_id, seat, level in await careers.computer_games(
            self.services.db, guild_id, user_id
        ):
            winners = self._winners.get(game_id)
            if winners is None and (
                stored := await games.load(self.services.db, game_id, guild_id)
            ):
                winners = self._winners[game_id] = (await play_back(stored)).end.winners
            if winners == (seat,):
                return level
        return None


def _has_chart(career: Career) -> bool:
    return career.totals.games >= _FEWEST_GAMES_CHARTED


def _charts(words: Words, career: Career, weeks: Sequence[Week]) -> Upload:
    charts, descriptions = [], []
    if _has_chart(career):
        charts.append(
            draw_career(career.totals.record, career.ratings, words("stats.chart.caption"))
        )
        descriptions.append(career_description(words, career))
    if weeks:
        bars = [Bar(week.over_par, *week_labels(words, week)) for week in weeks]
        charts.append(draw_weeks(bars, words("stats.weeks.caption")))
        descriptions.append(weeks_description(words, weeks))
    return Upload(stacked(charts), "record.png", " ".join(descriptions))
