"""Ending a race or a duel early: `End race`, `Decline`, and `/pelman stop`."""

import discord

from bot.commands.cog import PelmanCog, Services, control
from bot.discord_ui.context import Context
from bot.discord_ui.message import Post, button, menu
from bot.discord_ui.server.jobs import job
from bot.game.refusal import Refused
from bot.races.live.live_race import LiveRace
from bot.races.messages import buttons
from bot.races.messages.public_posts import show_missing_result
from bot.races.store import ending, live
from bot.races.store.records import Race
from bot.races.store.result_kind import RACE_CHANGED
from bot.races.text.standings import title
from bot.tables.requests import is_seated
from bot.text.limits import MOST_CHOICES


class Ending(PelmanCog):
    @control("race_end", replies=True)
    async def ask(self, context: Context, race_id: str) -> None:
        services = self.services
        race = await services.races.get(context.guild_id, int(race_id))
        if not await show_missing_result(services.db, services.styles, context, race):
            await context.reply(await _question(services, context, race))

    @control("race_end_which")
    async def ask_about_chosen(self, context: Context) -> None:
        race = await self.services.races.get(context.guild_id, int(context.chosen))
        await context.update(await _question(self.services, context, race))

    @control("race_end_now")
    async def end(self, context: Context, race_id: str, detail: str = "") -> None:
        running, hidden = await self._running(context, race_id), detail == ending.HIDDEN
        async with self.services.db.transaction() as tx:
            found = await ending.end(
                tx, running.race, context.person, moderator=context.moderator, hidden=hidden
            )
        # An outsider cannot hand a duel to whoever happens to finish first.
        running.note_ended(cut_short=running.race.duel and not found.is_player)
        await context.update(context.words("duel.over" if running.race.duel else "race.over"))

    @control("race_end_not")
    async def go_on(self, context: Context) -> None:
        await context.defer()
        await context.delete_reply(or_tapped=True)

    @control("duel_decline")
    async def decline(self, context: Context, race_id: str) -> None:
        services = self.services
        race = await services.races.get(context.guild_id, int(race_id))
        if not await show_missing_result(services.db, services.styles, context, race):
            running = await self._running(context, race_id)
            async with services.db.transaction() as tx:
                await ending.decline(tx, race, context.user_id)
            running.note_ended()
            await context.reply(context.words("duel.declined"))

    @job(RACE_CHANGED)
    async def show_change(self, _guild_id: int, race_id: str) -> list[Post]:
        if running := self.services.races.live.get(int(race_id)):
            running.note_changed()
        return []

    async def _running(self, context: Context, race_id: str) -> LiveRace:
        race = await self.services.races.get(context.guild_id, int(race_id))
        running = self.services.races.live.get(race.id)
        if not (running and running.open):
            raise Refused("race_over")
        return running


async def stop_race(services: Services, context: Context) -> bool:
    """Answers `/pelman stop` if it may mean one of the races here."""
    here = [each.race for each in services.races.open_in(context.channel_id)]
    table = await services.registry.at(context.channel_id)
    party = services.parties.at(context.channel_id)
    if not here or (
        table and not context.moderator and is_seated(table.saved.state, context.user_id)
    ):
        return False
    words, choices, theirs = context.words, [], here[-1]
    for race in reversed(here):
        challenge = await live.challenge(services.db.read, race)
        if context.moderator or challenge.is_by(context.user_id):
            starter = challenge.starter.name or words("name.anonymous")
            label, theirs = f"{title(words, race)} · {starter}", race
            choices.append(discord.SelectOption(label=label, value=str(race.id)))
    if (table or party) and not choices:
        return False
    controls = [menu(words("race.end.which"), choices[:MOST_CHOICES], "race_end_which")]
    if table and context.moderator:
        controls.append(button(words("race.end.table"), "stop_table", table.key.id))
    elif party and (context.moderator or party.opening.is_by(context.user_id)):
        controls.append(button(words("race.end.party"), "party_stop", party.opening.id))
    elif len(choices) < 2:
        await context.reply(await _question(services, context, theirs))
        return True
    await context.reply(Post(words("race.end.several"), controls))
    return True


async def _question(services: Services, context: Context, race: Race) -> Post:
    words, moderator = context.words, context.moderator
    found = await ending.outlook(services.db.read, race, context.user_id, moderator=moderator)
    lines = [words("duel.end.ask" if race.duel else "race.end.ask")]
    if found.playing and not race.duel:
        lines.append(words("refused.still_racing", count=found.playing))
    if found.is_player:
        lines.append(words("duel.end.loses" if race.duel else "race.end.cannot_win"))
    red = discord.ButtonStyle.danger
    controls = [button(buttons.end_label(words, race), "race_end_now", race.id, style=red, row=0)]
    if may_hide := moderator and found.players > 0 and not found.withdraws:
        hide = words("race.end.hide")
        controls.append(button(hide, "race_end_now", race.id, ending.HIDDEN, style=red, row=1))
    # It is last, so that a double tap on the race's own button meets no red one.
    controls.append(button(words("race.end.not"), "race_end_not", row=2 if may_hide else 0))
    return Post("\n".join(lines), controls)
