"""`My table` and `Standings`, which each answer privately."""

from functools import partial

import discord

from bot.commands.cog import Services, control
from bot.discord_ui.context import Context
from bot.discord_ui.message import Post, button, control_id
from bot.discord_ui.paging import previous_and_next
from bot.store.paging import Paging
from bot.tables.requests import is_seated
from bot.tournaments.rules.state import Tournament
from bot.tournaments.text.standings import page_of, standings_text
from cogs.tournaments.base import TournamentCog, tournament_here


class TournamentStandings(TournamentCog):
    @control("tournament_table", replies=True)
    async def my_table(self, context: Context, tournament_id: str) -> None:
        tournament = await self.stored(context, tournament_id)
        await context.reply(await _where_to_go(self.services, context, tournament))

    @control("tournament_standings", replies=True)
    async def standings(self, context: Context, tournament_id: str, _table: str = "") -> None:
        tournament = await self.stored(context, tournament_id)
        await context.reply(_page(context, tournament, page_of(tournament, context.user_id)))

    @control("game_standings", replies=True)
    async def standings_after_game(self, context: Context, _game: str, tournament_id: str) -> None:
        await self.standings(context, tournament_id)

    @control("tournament_page")
    async def turn_page(self, context: Context, tournament_id: str, page: str) -> None:
        tournament = await self.stored(context, tournament_id)
        await context.update(_page(context, tournament, int(page)))


async def board_here(services: Services, context: Context) -> bool:
    """Answers `/pelman board` where a tournament is but no table. Returns whether it did."""
    live = await tournament_here(services, context)
    if live is None or await services.registry.at(context.channel_id):
        return False
    if context.channel_id == live.state.channel_id:
        live.move_down()
    await context.reply(await _where_to_go(services, context, live.state))
    return True


async def _where_to_go(services: Services, context: Context, tournament: Tournament) -> Post:
    words, player = context.words, tournament.player_of(context.user_id)
    table, next_round = tournament.table_of(player), tournament.round + 1
    if tournament.is_out(context.user_id):
        return Post(words("refused.tournament.removed"))
    if table and not (table.results or (table.game_id and table.thread_id)):
        return Post(words("tournament.table.opening"))

    lost_seat = False
    if table and not table.results and (game := await services.registry.get(table.game_id or 0)):
        if is_seated(game.saved.state, context.user_id):
            url = f"https://discord.com/channels/{tournament.guild_id}/{table.thread_id}"
            text = words("tournament.table.here", round=table.round, thread=f"<#{table.thread_id}>")
            return Post(text, [discord.ui.Button(label=words("tournament.button.go"), url=url)])
        lost_seat = tournament.entrants[player or 0].joined_in < tournament.round
    if not tournament.has_next_round:
        return Post(words("tournament.table.no_more", channel=f"<#{tournament.channel_id}>"))
    if player in tournament.active_players and not lost_seat:
        return Post(words("tournament.joined", round=next_round))
    style = discord.ButtonStyle.primary
    join = button(words("button.join"), "tournament_join", tournament.id, style=style)
    return Post(words("tournament.table.none", round=next_round), [join])


def _page(context: Context, tournament: Tournament, wanted: int) -> Post:
    words, paging = context.words, Paging.nearest(wanted, len(tournament.standings))
    id_of = partial(control_id, "tournament_page", tournament.id)
    controls = previous_and_next(words, paging, id_of) if tournament.scores_by_table else []
    return Post(standings_text(words, tournament, paging, context.user_id), controls)
