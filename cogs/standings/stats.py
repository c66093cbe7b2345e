"""`/pelman stats`."""

import asyncio

import discord
from discord import app_commands

from bot.discord_ui.cog import PelmanCog
from bot.discord_ui.context import responding
from bot.discord_ui.message import Post, Upload
from bot.game.refusal import Refused
from bot.render.charts.career import draw_career
from bot.store import careers
from bot.text.names import plain
from bot.text.standings.figures import small
from bot.text.standings.stats import career_description, head_to_head_text, stats_text


class Stats(PelmanCog):
    @app_commands.command()
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        async with responding(interaction) as context:
            db, subject = self.services.db, player or interaction.user
            name = plain(subject.display_name)
            career = await careers.career(db, context.guild_id, subject.id)
            if career is None:
                raise Refused("no_record", name=name)

            words = (await self.services.styles.of(context.guild_id)).words
            text = stats_text(words, name, career)
            if subject.id != context.user_id:
                record = await careers.head_to_head(
                    db, context.guild_id, context.user_id, subject.id
                )
                text += "\n" + head_to_head_text(words, plain(context.person.name), name, record)

            upload = None
            if career.ratings and interaction.app_permissions.attach_files:
                chart = await asyncio.to_thread(draw_career, career.totals.record, career.ratings)
                upload = Upload(chart, "record.png", career_description(words, career))
                text += "\n" + small(words("stats.chart.caption"))
            await context.reply(Post(text, upload=upload), public=True)
