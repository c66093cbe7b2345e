"""A moderator's powers: `Manage`, and `/pelman kick` and `stop` at a tournament's table.

A button that confirms an act ends with `_RESIGN` if its message said what the act would cost.
"""

import discord
from discord import ButtonStyle

from bot.commands.cog import Services, control
from bot.discord_ui.context import Context
from bot.discord_ui.message import Control, Post, button, menu
from bot.game.powers import Power
from bot.game.refusal import Refused
from bot.game.seats import seat_of
from bot.text.catalogue import Words
from bot.text.limits import MOST_CHOICES
from bot.tournaments.live import requests
from bot.tournaments.live.live import LiveTournament
from bot.tournaments.live.opener import TOURNAMENT
from bot.tournaments.rules.state import Tournament
from bot.tournaments.text.phrases import player_names
from cogs.tournaments.base import TournamentCog

_RESIGN = "resign"


class ManageTournament(TournamentCog):
    @control("tournament_manage", replies=True)
    async def open_panel(self, context: Context, tournament_id: str) -> None:
        live = await self._managed(context, tournament_id)
        await context.reply(_panel(context.words, live.state, 0))

    @control("tournament_panel")
    async def show_panel(self, context: Context, tournament_id: str, page: str) -> None:
        live = await self._managed(context, tournament_id)
        await context.update(_panel(context.words, live.state, int(page)))

    @control("tournament_ask_remove")
    async def ask_remove(self, context: Context, tournament_id: str) -> None:
        await self._ask(context, tournament_id, Power.REMOVE, int(context.chosen))

    @control("tournament_ask_end")
    async def ask_end(self, context: Context, tournament_id: str) -> None:
        await self._ask(context, tournament_id, Power.END_EARLY)

    @control("tournament_ask_cancel")
    async def ask_cancel(self, context: Context, tournament_id: str) -> None:
        await self._ask(context, tournament_id, Power.CANCEL)

    @control("tournament_remove")
    async def remove(self, context: Context, tournament_id: str, player: str, *agreed: str) -> None:
        await self._confirm(context, tournament_id, agreed, Power.REMOVE, int(player))

    @control("tournament_end")
    async def end_early(self, context: Context, tournament_id: str, *agreed: str) -> None:
        await self._confirm(context, tournament_id, agreed, Power.END_EARLY)

    @control("tournament_cancel")
    async def cancel(self, context: Context, tournament_id: str, *agreed: str) -> None:
        await self._confirm(context, tournament_id, agreed, Power.CANCEL)

    @control("tournament_kick")
    async def kick(
        self, context: Context, tournament_id: str, player: str, game_id: str, *agreed: str
    ) -> None:
        await self._confirm(context, tournament_id, agreed, Power.KICK, int(player), int(game_id))

    @control("tournament_stop")
    async def stop(self, context: Context, tournament_id: str, game_id: str, *agreed: str) -> None:
        await self._confirm(context, tournament_id, agreed, Power.STOP_TABLE, None, int(game_id))

    async def _ask(
        self, context: Context, tournament_id: str, power: Power, target: int | None = None
    ) -> None:
        tournament = (await self._managed(context, tournament_id)).state
        tournament.after_act(power, context.person, target)  # refuses now what it would refuse then
        await context.update(_question(context, tournament, power, target))

    async def _confirm(
        self,
        context: Context,
        tournament_id: str,
        agreed: tuple[str, ...],
        power: Power,
        target: int | None = None,
        game_id: int | None = None,
    ) -> None:
        live = await self._managed(context, tournament_id)
        await context.update(await _act(context, live, power, target, game_id, _RESIGN in agreed))

    async def _managed(self, context: Context, tournament_id: str) -> LiveTournament:
        live = await self.live(context, tournament_id)
        requests.require_organiser(live, context.user_id, moderator=context.moderator)
        return live


async def kick_or_stop(services: Services, context: Context, target_id: int | None = None) -> bool:
    """Answers `/pelman kick`, or with no target `/pelman stop`, if this is a tournament's table."""
    table = await services.registry.at(context.channel_id)
    live = services.tournaments.current(context.guild_id)
    if table is None or live is None or table.saved.kind.name != TOURNAMENT:
        return False
    game, power = table.saved.game, Power.STOP_TABLE if target_id is None else Power.KICK
    requests.require_power_over(game, power, context.user_id, moderator=context.moderator)
    if target_id is not None and seat_of(game.seats, target_id) is None:
        raise Refused("target_not_seated")
    target = None if target_id is None else live.state.player_of(target_id)
    await context.reply(await _act(context, live, power, target, table.key.id, resign=False))
    return True


async def _act(
    context: Context,
    live: LiveTournament,
    power: Power,
    target: int | None,
    game_id: int | None,
    resign: bool,
) -> Post:
    """Returns the answer: what was done, or the question if the moderator has still to agree."""
    words = context.words
    try:
        await requests.act(live, power, context.person, target, game_id, resign=resign)
    except requests.MustResign:
        return _question(context, live.state, power, target, game_id)
    name = player_names(words, live.state).get(target or 0)
    match power:
        case Power.REMOVE:
            return Post(words("tournament.removed", player=name), [_back(words, live.state)])
        case Power.KICK:
            return Post(words("tournament.kicked", player=name))
        case Power.STOP_TABLE:
            return Post(words("seat.game_stopped"))
    return Post(words("tournament.cancelled" if power is Power.CANCEL else "tournament.ends_early"))


def _question(
    context: Context,
    tournament: Tournament,
    power: Power,
    target: int | None = None,
    game_id: int | None = None,
) -> Post:
    words, name = context.words, player_names(context.words, tournament).get(target or 0)
    text, label, action = {
        Power.REMOVE: ("tournament.ask.remove", "tournament.button.remove", "tournament_remove"),
        Power.KICK: ("tournament.ask.kick", "tournament.button.kick", "tournament_kick"),
        Power.STOP_TABLE: ("tournament.ask.stop", "tournament.button.stop", "tournament_stop"),
        Power.END_EARLY: ("tournament.ask.end", "tournament.button.end_early", "tournament_end"),
        Power.CANCEL: ("tournament.ask.cancel", "tournament.button.cancel", "tournament_cancel"),
    }[power]
    lines = [words(text, player=name)]
    arguments: list[object] = [each for each in (tournament.id, target, game_id) if each]
    if tournament.must_resign_to_act(context.user_id):
        lines.append(words("refused.tournament.must_resign"))
        arguments.append(_RESIGN)
    confirm = button(words(label), action, *arguments, style=ButtonStyle.danger)
    return Post("\n".join(lines), [confirm] if game_id else [confirm, _back(words, tournament)])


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
    if tournament.round and tournament.has_next_round:
        end_early = words("tournament.button.end_early")
        controls.append(button(end_early, "tournament_ask_end", key, row=2))
    controls.append(button(words("tournament.button.cancel"), "tournament_ask_cancel", key, row=3))
    return Post(words("tournament.manage", channel=f"<#{tournament.channel_id}>"), controls)


def _back(words: Words, tournament: Tournament) -> Control:
    return button(words("tournament.button.back"), "tournament_panel", tournament.id, 0)
