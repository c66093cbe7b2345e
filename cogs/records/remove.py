"""`/pelman-admin remove`."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.commands.cog import ADMINS, PelmanCog, control
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Post
from bot.discord_ui.server.jobs import run_due_jobs
from bot.game.powers import Act, Power
from bot.game.refusal import Refused
from bot.game.seats import Person, was_dealt_in
from bot.races.store import ending as race_ending
from bot.races.store.live import race_each_other
from bot.records import forgetting
from bot.standings.messages.seasons import crowned
from bot.standings.store import season_powers, seasons
from bot.standings.text.season import title_text
from bot.store import members
from bot.tables import requests
from bot.text.acts import act_lines
from bot.text.names import distinct_names
from bot.tournaments.live.live import LiveTournament
from bot.tournaments.live.requests import MustResign, act
from bot.tournaments.store import records as tournament_records
from cogs.records.forget import confirmation_buttons

# On the button of a question which said that the admin would give up their place in a tournament.
_RESIGN = "resign"


class RemovePlayer(PelmanCog):
    group = ADMINS

    @app_commands.command(name="remove")
    async def offer(self, interaction: discord.Interaction, player: discord.User) -> None:
        async with responding(interaction) as context:
            context.require_admin()
            # Always with the username, so that the admin can see that it is the right account.
            person = Person(player.id, player.display_name, player.name)
            [name] = distinct_names([person], ambiguous={player.id})
            if await members.find(self.services.db, context.guild_id, player.id) is None:
                raise Refused("nobody_to_remove", name=name)
            await self._require_no_contest(context, player.id)
            text, arguments = context.words("remove.confirm", name=name), [str(player.id)]
            for number in await self._titles_at_stake(context, player.id):
                text += "\n" + context.words("remove.barred", season=number)
            entrant = self._entrant(context, player.id)
            if entrant and entrant[0].state.must_resign_to_act(context.user_id):
                text += "\n" + context.words("refused.tournament.must_resign")
                arguments.append(_RESIGN)
            buttons = confirmation_buttons(context.words, "remove_player", *arguments)
            await context.reply(Post(text, buttons))

    @control("remove_player")
    async def delete(self, context: Context, player_id: str, *agreed: str) -> None:
        context.require_admin()
        db, registry, user_id = self.services.db, self.services.registry, int(player_id)
        await self._require_no_contest(context, user_id)
        if entrant := self._entrant(context, user_id):
            live, player = entrant
            try:
                await act(live, Power.REMOVE, context.person, player, resign=_RESIGN in agreed)
            except MustResign as cost:  # they have been seated since they were asked
                buttons = confirmation_buttons(context.words, "remove_player", user_id, _RESIGN)
                await context.update(Post(context.words.refusal(cost), buttons))
                return
        # Removing oneself, or pressing twice, is no use of a power.
        is_power = user_id != context.user_id and await members.find(db, context.guild_id, user_id)
        removal = Act(Power.ERASE, context.person) if is_power else None
        for table in await registry.seated_at(context.guild_id, user_id):
            await table.wake()
            with suppress(Refused):  # they may have left, or the game ended, in the meantime
                await requests.leave(table, user_id, act=removal)
        if removal:
            async with db.transaction() as tx:
                for store in (season_powers, tournament_records, race_ending):
                    await store.record_removal(tx, context.guild_id, context.person, user_id)
        await self.services.parties.withdraw(context.guild_id, user_id)
        number = await forgetting.remove(db, context.guild_id, user_id)
        await registry.anonymise(context.guild_id, user_id)
        self.services.tournaments.reload(context.guild_id)
        run_due_jobs(self.services.client)

        words, text = context.words, context.words("remove.done")
        guild = context.interaction.guild
        season = await crowned(db, guild, number) if guild and number else None
        if season and season.champions:
            text += "\n" + title_text(words, season)
        await context.update(text)
        if removal:
            words = (await self.services.styles.of(context.guild_id)).words
            [line] = act_lines(words, [removal])
            await context.reply(line, public=True)

    async def _titles_at_stake(self, context: Context, user_id: int) -> list[int]:
        """The seasons that the admin could still win, and cannot if they remove this player."""
        db, guild_id = self.services.db, context.guild_id
        acts = await season_powers.removal_acts(db.report, guild_id, context.person, user_id)
        number = await seasons.current(db, guild_id)
        settings = await self.services.servers.get(guild_id)
        boards = {number: await seasons.deciding(db.report, guild_id, number, settings)}
        if (latest := await seasons.latest_title(db, guild_id)) and user_id in latest.champions:
            boards[latest.number] = latest.ranking
        return [
            each
            for each in sorted(boards.keys() & acts.keys())
            if user_id != context.user_id
            and seasons.is_barred([acts[each]], boards[each], context.user_id)
        ]

    async def _require_no_contest(self, context: Context, user_id: int) -> None:
        """An admin who is losing a game could otherwise win it by removing their opponent."""
        if user_id == context.user_id:
            return
        for table in await self.services.registry.seated_at(context.guild_id, user_id):
            if table.view and was_dealt_in(table.view.seats, context.user_id):
                raise Refused("own_table")
        if await race_each_other(self.services.db, context.guild_id, context.user_id, user_id):
            raise Refused("own_race")
        if party := self.services.parties.played_by(context.guild_id, user_id):
            raise Refused("in_a_party", channel=f"<#{party.channel_id}>")

    def _entrant(self, context: Context, user_id: int) -> tuple[LiveTournament, int] | None:
        """The tournament that someone else is in, and their key in it."""
        live = self.services.tournaments.current(context.guild_id)
        player = live and live.state.player_of(user_id)
        if live and player in live.state.removable_players and user_id != context.user_id:
            return live, player
        return None
