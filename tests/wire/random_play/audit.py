"""What must be true when the members have gone. Each check returns what breaks its rule."""

import asyncio
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import pairwise

from bot.discord_ui.message import parse_control_id
from bot.game import flow
from bot.races.rules.racing import daily_points
from bot.standings.rules import counting
from tests.loopback.model import LOADING, walk
from tests.wire import stored
from tests.wire.random_play.members import action_of, usable

# Longer than the bot's longest pause between two attempts, and than a stalled request.
PATIENCE_SECONDS = 75
# An interaction that came this long before a kill or a fault may have been lost to it.
_AT_RISK_SECONDS = 15

_OPEN_TABLE = ("deal", "more")
# A message with one of these controls is the message of the thing whose id comes first in it.
_SUBJECTS = {
    **dict.fromkeys((*_OPEN_TABLE, "reopen", "rematch", "replay", "game_standings"), "table"),
    **dict.fromkeys(("party_rules", "party_again"), "party"),
    **dict.fromkeys(("race", "race_again"), "race"),
    **dict.fromkeys(("tournament_manage", "tournament_rematch"), "tournament"),
}


async def stuck_channels(community):
    """Where a table has no board, or cannot be stopped, or a new one cannot be opened."""
    await _Moderator(community).prepare(community.channels[0])
    checks = (_Moderator(community).problem_in(channel) for channel in community.channels)
    return [problem for problem in await asyncio.gather(*checks) if problem]


class _Moderator:
    """Someone who has not played, and who ends what is open by the usual commands."""

    def __init__(self, community):
        self._database = community.bot.database
        self._person = community.server.person("Moderator", "manage_messages", "manage_guild")

    async def prepare(self, channel):
        await self._ask(channel, "pelman-admin settings", channels="all")
        await self._cancel_tournament(channel)

    async def problem_in(self, channel):
        step = "show its table"
        try:
            if table_id := self._table_in(channel):
                await self._ask(channel, "pelman board")
                await _until(
                    lambda: self._table_in(channel) != table_id or table_id in _open_boards(channel)
                )
            step = "stop its table"
            await self._stop(channel)
            step = "open a table"
            answer = await self._ask(channel, "pelman start", thread=False)
            step += f" ({answer.reply and answer.reply.text})"
            await _until(lambda: self._table_in(channel) in _open_boards(channel))
            step = "stop the new table"
            await self._stop(channel)
        except TimeoutError:
            return f"Channel {channel.id} did not {step}"
        return None

    async def _stop(self, channel):
        party = "SELECT 1 FROM live_parties WHERE channel_id = ?"
        if self._table_in(channel) or stored.rows(self._database, party, channel.id):
            asked = (await self._ask(channel, "pelman stop")).reply
            for part in usable(asked):  # beside a race, it asks what to stop
                if action_of(part) in ("stop_table", "party_stop"):
                    await self._person.click(asked, part["custom_id"]).answered(PATIENCE_SECONDS)
            await _until(lambda: not self._table_in(channel))

    async def _cancel_tournament(self, channel):
        sql = "SELECT 1 FROM tournaments WHERE guild_id = ? AND finish IS NULL"
        if stored.rows(self._database, sql, channel.guild.id):
            message = (await self._ask(channel, "pelman tournament")).reply
            for action in ("tournament_manage", "tournament_ask_cancel", "tournament_cancel"):
                for part in [each for each in usable(message) if action_of(each) == action]:
                    press = self._person.click(message, part["custom_id"])
                    message = (await press.answered(PATIENCE_SECONDS)).reply

    async def _ask(self, channel, command, **options):
        return await self._person.slash(channel, command, **options).answered(PATIENCE_SECONDS)

    def _table_in(self, channel):
        return stored.table_in(self._database, channel)


async def second_boards(communities):
    """Call it when every table has been stopped. It gives the bot time to finish tidying."""
    channels = [channel for each in communities for channel in each.channels]
    with suppress(TimeoutError):
        await _until(lambda: not extra_messages(channels))
    return extra_messages(channels)


def extra_messages(channels):
    """Boards that look open, and tables, races and tournaments with more than one message."""
    left = [f"table {i} in {c.id} is closed" for c in channels for i in _open_boards(c)]
    counts = Counter(subject for channel in channels for subject in _subjects(channel))
    return left + [f"{kind} {i} has {n} messages" for (kind, i), n in counts.items() if n > 1]


def unanswered(communities, unanswerable):
    def excused(at):
        return any(start - _AT_RISK_SECONDS <= at <= end for start, end in unanswerable)

    def waits(interaction):
        thinking = any(m.flags & LOADING and not m.deleted for m in interaction.messages)
        return interaction.callback is None or thinking

    interactions = (each for community in communities for each in community.interactions)
    return [each for each in interactions if waits(each) and not excused(each.at)]


def wrong_totals(database):
    """Replays every game at a table, and compares the sums with the leaderboards' rows."""
    recounted = defaultdict(Counter)
    sql = "SELECT id, guild_id FROM games WHERE id NOT IN (SELECT id FROM attempts)"
    for game_id, guild_id in stored.rows(database, sql):
        for user_id, added in _results(stored.history(database, game_id)):
            if user_id:  # not someone who was forgotten
                recounted[guild_id, user_id].update(added)
    sql = "SELECT guild_id, user_id, rounds, points, games, wins FROM totals WHERE period = 'all'"
    names = ("rounds", "points", "games", "wins")
    saved = {
        (guild_id, user_id): Counter(dict(zip(names, figures, strict=True)))
        for guild_id, user_id, *figures in stored.rows(database, sql)
    }
    return _differences(saved, recounted)


def wrong_scores(database):
    """The same for daily deals and tournaments."""
    recounted = defaultdict(Counter)
    for guild_id, user_id, turns, par in stored.rows(
        database,
        "SELECT races.guild_id, user_id, turns, par FROM attempts JOIN races ON races.id = race_id"
        " WHERE day NOT NULL AND turns NOT NULL AND user_id > 0",
    ):
        recounted[guild_id, user_id]["daily"] += daily_points(turns, par)
    for guild_id, user_id, score in stored.rows(
        database,
        "SELECT guild_id, user_id, score FROM tournament_seats"
        " JOIN tournament_players USING (tournament_id, player)"
        " JOIN tournaments ON id = tournament_id WHERE user_id > 0 AND score > 0 AND NOT absent"
        " AND status != 'resigned'",
    ):
        recounted[guild_id, user_id]["tournaments"] += score
    saved = defaultdict(Counter)
    sql = "SELECT guild_id, user_id, competition, score FROM scores WHERE period = 'all'"
    for guild_id, user_id, competition, score in stored.rows(
        database, f"{sql} AND competition != 'party'"
    ):
        saved[guild_id, user_id][competition] = score
    return _differences(saved, recounted)


async def _until(condition):
    """Looks seldom, because the conditions read the database."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not condition():
            await asyncio.sleep(0.2)


def _results(history):
    """What each action of a game should have added to each player's totals."""
    for before, game in pairwise(history.replay()):
        cut_short = flow.cuts_round_short(before, game)
        if game.rounds_finished > before.rounds_finished or cut_short:
            for seat, tally in counting.counted_round(game.view(), cut_short=cut_short).items():
                yield game.seats[seat].user_id, {"rounds": 1, "points": tally.points}
        if game.ending and counting.verdict(view := game.view()) is counting.Verdict.COUNTS:
            for index, seat in enumerate(view.seats):
                yield seat.user_id, {"games": 1, "wins": int(index in view.winners)}


def _differences(saved, recounted):
    pairs = {who: (saved.get(who, Counter()), recounted[who]) for who in {*saved, *recounted}}
    return [f"{who}: saved {a}, recounted {b}" for who, (a, b) in pairs.items() if a != b]


def _controls(message):
    return [parse_control_id(part.get("custom_id", "")) for part in walk(message.components)]


def _open_boards(channel):
    return [
        int(arguments[0])
        for message in channel.bot_messages
        for action, arguments in _controls(message)
        if action in _OPEN_TABLE
    ]


def _subjects(channel):
    for message in channel.bot_messages:
        if not message.interaction:
            controls = _controls(message)
            yield from {(_SUBJECTS[a], arguments[0]) for a, arguments in controls if a in _SUBJECTS}
