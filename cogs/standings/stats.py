"""`/pelman stats`."""

import asyncio

import discord
from discord import app_commands

from bot.commands.cog import PelmanCog
from bot.discord_ui.connection import clock
from bot.discord_ui.context import responding
from bot.discord_ui.message import Post, Upload
from bot.discord_ui.server.names import refresh_name
from bot.game.refusal import Refused
from bot.game.seats import Person
from bot.races.store import streaks
from bot.races.text.results import daily_record_lines
from bot.standings.pictures.career import draw_career
from bot.standings.store import careers
from bot.standings.text.stats import career_description, head_to_head_text, stats_text
from bot.store import members
from bot.text.catalogue import Words
from bot.text.figures import small
from bot.text.names import distinct_names
from bot.tournaments.store.records import podiums


class Stats(PelmanCog):
    @app_commands.command()
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        async with responding(interaction, public=True) as context:
            db, subject = self.services.db, player or interaction.user
            await refresh_name(db, subject)
            users = {user.id: user for user in (subject, interaction.user)}
            people = [Person(user.id, user.display_name, user.name) for user in users.values()]
            ambiguous = await members.sharing_a_name(db, context.guild_id, users)
            name, *caller = distinct_names(people, ambiguous)
            career = await careers.career(db, context.guild_id, subject.id)
            if career is None:
                raise Refused("no_record", name=name)

            words = (await self.services.styles.of(context.guild_id)).words
            dailies = await self._daily_lines(words, context.guild_id, subject.id)
            places = await podiums(db, context.guild_id, subject.id)
            text = "\n".join([stats_text(words, name, career, places), *dailies])
            if caller:
                record = await careers.head_to_head(
                    db, context.guild_id, context.user_id, subject.id
                )
                text += "\n" + head_to_head_text(words, caller[0], name, record)

            upload = None
            if career.ratings and interaction.app_permissions.attach_files:
                chart = await asyncio.to_thread(draw_career, career.totals.record, career.ratings)
                upload = Upload(chart, "record.png", career_description(words, career))
                text += "\n" + small(words("stats.chart.caption"))
            await context.reply(Post(text, upload=upload), public=True)

    async def _daily_lines(self, words: Words, guild_id: int, user_id: int) -> list[str]:
        db, now = self.services.db, clock.now()
        record = await streaks.record(db, guild_id, user_id)
        if record is None:
            return []
        today = (await self.services.servers.get(guild_id)).today(now)
        streak = await streaks.current(db, guild_id, user_id, today, now)
        return list(daily_record_lines(words, record, streak))
