"""What the cogs of tournaments share: finding the tournament that a member means."""

from bot.commands.cog import PelmanCog, Services
from bot.discord_ui.context import Context
from bot.discord_ui.message import controls_on
from bot.game.refusal import Refused
from bot.tournaments.live.live import LiveTournament
from bot.tournaments.live.opener import TOURNAMENT
from bot.tournaments.messages.compose import result_post
from bot.tournaments.rules.state import Tournament
from bot.tournaments.store import state as store


class TournamentCog(PelmanCog):
    async def stored(self, context: Context, tournament_id: str) -> Tournament:
        """Raises `UnknownMessage` if the database does not have it.

        If it is over but the pressed message does not say so, that message becomes the result.
        """
        services = self.services
        tournament = await store.load(services.db, int(tournament_id))
        if tournament.finish and not tournament.tables_in_play and _is_on_progress(context):
            words = (await services.styles.of(context.guild_id)).words
            settings = await services.servers.get(context.guild_id)
            await context.update(await result_post(services.db, words, settings, tournament))
        return tournament

    async def live(self, context: Context, tournament_id: str) -> LiveTournament:
        """Like `stored`, but refuses if the tournament is over."""
        live = self.services.tournaments.current(context.guild_id)
        if live is None or live.state.id != int(tournament_id):
            await self.stored(context, tournament_id)
            raise Refused("tournament.over")
        return live


async def tournament_here(services: Services, context: Context) -> LiveTournament | None:
    """The tournament whose channel or thread this is, unless an ordinary table is open here."""
    table = await services.registry.at(context.channel_id)
    if table and table.saved.kind.name != TOURNAMENT:
        return None
    return services.tournaments.around(context.guild_id, context.channel_id)


def _is_on_progress(context: Context) -> bool:
    """Whether the press was on the tournament's public message, as it is before the result."""
    message = context.interaction.message
    if message is None or message.flags.ephemeral:
        return False
    return any(action == "tournament_manage" for action, _ in controls_on(message))
