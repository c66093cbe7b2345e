"""The buttons of a party, and `/pelman stop` and `/pelman board` in its channel."""

from bot.commands.cog import PelmanCog, Services, control
from bot.discord_ui import permissions
from bot.discord_ui.board.tap_answers import BoardTap
from bot.discord_ui.context import Context
from bot.game.labels import Label
from bot.game.refusal import Refused, UnknownMessage
from bot.live.work_queue import requested_by
from bot.party.live.live_party import LiveParty
from bot.party.messages.party_message import PartyMessage
from bot.party.messages.result import result_post, standings_post
from bot.party.rules.facts import Result
from bot.party.store import results
from bot.party.text.results import own_score_text
from bot.text.table_text import timestamp

# Until then, the party itself is replacing its board with the result.
_RESULT_SECONDS = 10


class PlayParty(PelmanCog):
    @control("party_card")
    async def answer(self, context: Context, party_id: str, question: str, label: str) -> None:
        if party := await self._running(context, party_id):
            at = context.interaction.created_at.timestamp()
            party.answer(context.person, int(question), Label.parse(label), at)
            await _acknowledge(party, context)

    @control("party_start")
    async def begin(self, context: Context, party_id: str) -> None:
        if party := await self._running(context, party_id):
            if not party.opening.is_by(context.user_id):
                raise Refused("party_begins_soon", when=timestamp(party.opening.starts_at))
            party.begin()
            await _acknowledge(party, context)

    @control("party_stop", replies=True)
    async def stop(self, context: Context, party_id: str) -> None:
        party = self.services.parties.at(context.channel_id)
        if party is None or party.opening.id != int(party_id):
            raise Refused("stale")
        await stop_party(self.services, context)

    @control("party_rules", replies=True)
    async def rules(self, context: Context, _party_id: str) -> None:
        await context.reply(context.words("party.rules"))

    @control("party_score", replies=True)
    async def own_score(self, context: Context, party_id: str) -> None:
        if running := await self._running(context, party_id):
            await context.reply(own_score_text(context.words, running.party.own(context.user_id)))

    @control("party_standings", replies=True)
    async def standings(self, context: Context, party_id: str) -> None:
        db, result = self.services.db, await result_of(self.services, context, party_id)
        page = await results.page_of(db, result, context.user_id)
        await context.reply(await standings_post(db, context.words, result, page, context.user_id))

    @control("party_page")
    async def turn_page(self, context: Context, party_id: str, page: str) -> None:
        db, result = self.services.db, await result_of(self.services, context, party_id)
        await context.update(
            await standings_post(db, context.words, result, int(page), context.user_id)
        )

    async def _running(self, context: Context, party_id: str) -> LiveParty | None:
        """If the party has ended and its board is still there, the board becomes the result.

        That needs no permission, so it works where the result could not be posted.
        """
        services = self.services
        party = services.parties.at(context.channel_id)
        if party and party.opening.id == int(party_id):
            if party.publisher.refusal:
                context.warning = context.words.refusal(party.publisher.refusal)
            return party
        result = await result_of(services, context, party_id)
        if context.interaction.created_at.timestamp() > result.ended_at + _RESULT_SECONDS:
            await context.defer()
            words = (await services.styles.of(context.guild_id)).words
            settings = await services.servers.get(context.guild_id)
            with requested_by(context.guild_id, context.user_id):
                await context.update(await result_post(services.db, words, settings, result))
        return None


async def result_of(services: Services, context: Context, party_id: str) -> Result:
    if result := await results.load(services.db, context.guild_id, int(party_id)):
        return result
    raise UnknownMessage


async def stop_party(services: Services, context: Context) -> bool:
    """Answers `/pelman stop` if a party is in the channel. Returns whether it did."""
    if party := services.parties.at(context.channel_id):
        if not (context.moderator or party.opening.is_by(context.user_id)):
            raise Refused("may_not_stop_party")
        await party.stop(context.person)
        await context.reply(context.words("party.stopped"), brief=True)
    return party is not None


async def move_party(services: Services, context: Context) -> bool:
    """Answers `/pelman board` if a party is in the channel. Returns whether it did."""
    if party := services.parties.at(context.channel_id):
        party.move_down()
        why_blocked = permissions.why_blocked(context.words, context.interaction)
        await context.reply(why_blocked or context.words("board.summoned"), brief=not why_blocked)
    return party is not None


async def _acknowledge(party: LiveParty, context: Context) -> None:
    assert isinstance(party.display, PartyMessage)
    await party.display.acknowledge(BoardTap(context))
