"""`Manage`: the private panel that removes a player, ends a tournament early or cancels it."""

import discord
from discord import ButtonStyle

from bot.commands.cog import PelmanCog, control
from bot.discord_ui.context import Context
from bot.discord_ui.message import Control, Post, button, menu
from bot.game.refusal import Refused
from bot.text.catalogue import Words
from bot.text.limits import MOST_CHOICES
from bot.tournaments.live import requests
from bot.tournaments.live.live import LiveTournament
from bot.tournaments.rules.state import Tournament
from bot.tournaments.text.phrases import player_names


class ManageTournament(PelmanCog):
    @control("tournament_manage")
    async def open_panel(self, context: Context, tournament_id: str) -> None:
        await context.reply(_panel(context.words, self._managed(context, tournament_id).state, 0))

    @control("tournament_panel")
    async def show_panel(self, context: Context, tournament_id: str, page: str) -> None:
        tournament = self._managed(context, tournament_id).state
        await context.update(_panel(context.words, tournament, int(page)))

    @control("tournament_ask_remove")
    async def ask_remove(self, context: Context, tournament_id: str) -> None:
        words, tournament = context.words, self._managed(context, tournament_id).state
        player = int(context.chosen)
        if player not in tournament.removable_players:
            raise Refused("tournament.target_not_joined")
        label, name = words("tournament.button.remove"), player_names(words, tournament)[player]
        remove = button(label, "tournament_remove", tournament.id, player, style=ButtonStyle.danger)
        text = words("tournament.manage.confirm_remove", player=name)
        await context.update(Post(text, [remove, _back(words, tournament)]))

    @control("tournament_remove")
    async def remove(self, context: Context, tournament_id: str, player: str) -> None:
        words, live = context.words, self._managed(context, tournament_id)
        await requests.remove(live, context.user_id, int(player), moderator=context.moderator)
        name = player_names(words, live.state)[int(player)]
        text = words("tournament.manage.removed", player=name)
        await context.update(Post(text, [_back(words, live.state)]))

    @control("tournament_end")
    async def end_early(self, context: Context, tournament_id: str) -> None:
        live = self._managed(context, tournament_id)
        await requests.end_after_this_round(live, context.user_id, moderator=context.moderator)
        await context.update(context.words("tournament.ends_early"))

    @control("tournament_ask_cancel")
    async def ask_cancel(self, context: Context, tournament_id: str) -> None:
        words, tournament = context.words, self._managed(context, tournament_id).state
        label = words("tournament.button.cancel")
        cancel = button(label, "tournament_cancel", tournament.id, style=ButtonStyle.danger)
        text = words("tournament.manage.confirm_cancel")
        await context.update(Post(text, [cancel, _back(words, tournament)]))

    @control("tournament_cancel")
    async def cancel(self, context: Context, tournament_id: str) -> None:
        live = self._managed(context, tournament_id)
        await requests.cancel(live, context.user_id, moderator=context.moderator)
        await context.update(context.words("tournament.cancelled"))

    def _managed(self, context: Context, tournament_id: str) -> LiveTournament:
        live = self.services.tournaments.require(context.guild_id, int(tournament_id))
        requests.require_organiser(live, context.user_id, moderator=context.moderator)
        return live


def _panel(words: Words, tournament: Tournament, page: int) -> Post:
    """The menu lists players by name, a page at a time. After the last page comes the first."""
    key, entrants = tournament.id, tournament.entrants
    players = sorted(tournament.removable_players, key=lambda p: entrants[p].person.name.casefold())
    page = page if page * MOST_CHOICES < len(players) else 0
    choices = [
        discord.SelectOption(
            label=entrants[player].person.name,
            description=entrants[player].person.username or None,
            value=str(player),
        )
        for player in players[page * MOST_CHOICES : (page + 1) * MOST_CHOICES]
    ]
    controls = []
    if choices:
        placeholder = words("tournament.manage.remove")
        if len(players) > MOST_CHOICES:
            placeholder += f" ({choices[0].label} – {choices[-1].label})"
        controls.append(menu(placeholder, choices, "tournament_ask_remove", key, row=0))
    if len(players) > MOST_CHOICES:
        more = words("tournament.button.more_players")
        controls.append(button(more, "tournament_panel", key, page + 1, row=1))
    if 0 < tournament.round < tournament.last_round:
        controls.append(button(words("tournament.button.end_early"), "tournament_end", key, row=2))
    controls.append(button(words("tournament.button.cancel"), "tournament_ask_cancel", key, row=2))
    return Post(words("tournament.manage", channel=f"<#{tournament.channel_id}>"), controls)


def _back(words: Words, tournament: Tournament) -> Control:
    return button(words("tournament.button.back"), "tournament_panel", tournament.id, 0)
