"""Starting a party: `/pelman party`, `Start a party` and `Rematch`."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.commands.cog import PelmanCog, Services, control
from bot.commands.pack_choice import chosen_options, pack_suggestions
from bot.discord_ui import permissions, threads
from bot.discord_ui.board import thread_offer
from bot.discord_ui.board.refusals import require_posted
from bot.discord_ui.connection import clock
from bot.discord_ui.context import Context, responding
from bot.discord_ui.server.channels import require_game_channel
from bot.game.options import Options
from bot.game.refusal import Refused
from bot.live.locks import Locks
from bot.party.rules.facts import ROUNDS, SECONDS, Opening, Terms
from bot.text.names import plain
from cogs.party.play import result_of

_WAITING_SECONDS = 30


class StartParty(PelmanCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._channel_locks = Locks()

    @app_commands.command()
    async def party(
        self,
        interaction: discord.Interaction,
        pack: str | None = None,
        rounds: Range[int, 1, 10] = ROUNDS,
        seconds: Range[int, 6, 30] = SECONDS,
    ) -> None:
        async with responding(interaction) as context:
            await self._start(context, pack, rounds, seconds)

    @party.autocomplete("pack")
    async def suggest_pack(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await pack_suggestions(self.services.packs, interaction.guild_id or 0, typed)

    @control("party")
    async def start(self, context: Context) -> None:
        await self._start(context, None, ROUNDS, SECONDS)

    @control("party_again")
    async def rematch(self, context: Context, party_id: str) -> None:
        result = await result_of(self.services, context, party_id)
        await self._start(context, *result.terms, again=True)

    async def _start(
        self, context: Context, pack: str | None, rounds: int, seconds: int, *, again: bool = False
    ) -> None:
        """If a table has the channel, the party gets a thread."""
        services, interaction = self.services, context.interaction
        settings = await services.servers.get(context.guild_id)
        here = context.channel_id, getattr(interaction.channel, "parent_id", context.channel_id)
        # A rematch may be wherever the server's regular party is.
        if not (again and settings.party_time and settings.announcements in here):
            require_game_channel(settings, interaction)
        if why_blocked := permissions.why_blocked(context.words, interaction):
            await context.reply(why_blocked)
            return
        options = await chosen_options(services.packs, context.guild_id, settings, pack, None)
        terms = Terms(str(options.pack), rounds, seconds)
        async with self._channel_locks[context.channel_id]:
            self._require_none_in(context.channel_id)
            try:
                await self._open(context, options, terms)
            except Refused as refused:
                if not thread_offer.helps(refused, interaction):
                    context.warning = thread_offer.advice(context.words, refused, interaction)
                    raise
                await self._open_in_thread(context, options, terms)
                return
        if interaction.message is None:
            await context.reply(context.words("party.opened"), brief=True)

    async def _open(
        self, context: Context, options: Options, terms: Terms, thread: discord.Thread | None = None
    ) -> None:
        channel_id, starts_at = thread.id if thread else context.channel_id, clock.now()
        opening = Opening(
            context.guild_id, channel_id, context.person, starts_at + _WAITING_SECONDS, terms
        )
        party = await self.services.parties.start(opening, options)
        await require_posted(
            context, self.services.tasks, party.publisher.first_post, party.give_up
        )

    async def _open_in_thread(self, context: Context, options: Options, terms: Terms) -> None:
        """Everyone who is turned away from one table is sent to the same party."""
        services, channel = self.services, context.interaction.channel
        for thread in getattr(channel, "threads", ()):
            if not thread.is_private():
                self._require_none_in(thread.id)
        services.parties.require_room(context.guild_id, context.user_id)
        words = (await services.styles.of(context.guild_id)).words
        thread = await threads.create_promptly(services.tasks, channel, words("party.thread_name"))
        try:
            await self._open(context, options, terms, thread)
        except Exception:
            await threads.discard(thread)
            raise
        text = words("party.in_thread", name=plain(context.person.name), thread=thread.mention)
        await context.reply(text, public=True)

    def _require_none_in(self, channel_id: int) -> None:
        if self.services.parties.at(channel_id):
            raise Refused("party_on", channel=f"<#{channel_id}>")
