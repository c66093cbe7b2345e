"""`My table` and `Standings`, which each answer privately."""

from functools import partial

import discord

from bot.commands.cog import PelmanCog, control
from bot.discord_ui.context import Context
from bot.discord_ui.message import Post, button, control_id
from bot.discord_ui.paging import previous_and_next
from bot.store.paging import Paging
from bot.text.catalogue import Words
from bot.tournaments.rules.state import Tournament
from bot.tournaments.store import state as store
from bot.tournaments.text.standings import page_of, standings_text


class TournamentStandings(PelmanCog):
    @control("tournament_table")
    async def my_table(self, context: Context, tournament_id: str) -> None:
        tournament = await store.load(self.services.db, int(tournament_id))
        await context.reply(_where_to_go(context.words, tournament, context.user_id))

    @control("tournament_standings")
    async def standings(self, context: Context, tournament_id: str, _table: str = "") -> None:
        tournament = await store.load(self.services.db, int(tournament_id))
        await context.reply(_page(context, tournament, page_of(tournament, context.user_id)))

    @control("game_standings")
    async def standings_after_game(self, context: Context, _game: str, tournament_id: str) -> None:
        await self.standings(context, tournament_id)

    @control("tournament_page")
    async def turn_page(self, context: Context, tournament_id: str, page: str) -> None:
        tournament = await store.load(self.services.db, int(tournament_id))
        await context.update(_page(context, tournament, int(page)))


def _where_to_go(words: Words, tournament: Tournament, user_id: int) -> Post:
    player, next_round = tournament.player_of(user_id), tournament.round + 1
    table = tournament.table_of(player)
    if table in tournament.tables_in_play and table:
        url = f"https://discord.com/channels/{tournament.guild_id}/{table.thread_id}"
        text = words("tournament.table.here", round=table.round, thread=f"<#{table.thread_id}>")
        return Post(text, [discord.ui.Button(label=words("tournament.button.go"), url=url)])
    if table in tournament.undealt_tables:
        return Post(words("tournament.table.opening"))
    if tournament.finish or next_round > tournament.last_round:
        return Post(words("tournament.table.no_more", channel=f"<#{tournament.channel_id}>"))
    if player in tournament.active_players:
        return Post(words("tournament.table.next", round=next_round))
    join = button(words("button.join"), "tournament_join", tournament.id)
    return Post(words("tournament.table.none", round=next_round), [join])


def _page(context: Context, tournament: Tournament, wanted: int) -> Post:
    words, paging = context.words, Paging.nearest(wanted, len(tournament.standings))
    id_of = partial(control_id, "tournament_page", tournament.id)
    controls = previous_and_next(words, paging, id_of) if tournament.scores_by_table else []
    return Post(standings_text(words, tournament, paging, context.user_id), controls)
