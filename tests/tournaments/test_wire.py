"""Tournaments on a real process: kills at chosen instants, and a Discord that delays threads."""

from collections import Counter
from functools import partial

from bot.standings.rules.totals import WIN
from tests.wire.games_night import GamesNight
from tests.wire.sitting import PATIENCE_SECONDS, together, until


def night_at(table):
    return GamesNight(table.server, table.bot, table.channel)


def hold(table, route, text="", *, after):
    """Holds the next such request in this server whose message has `text`."""

    def matches(request):
        here = request.channel_id in table.channel.guild.channels
        return here and text in request.body.get("content", "")

    return table.faults.hold(route, where=matches, after=after).reached(PATIENCE_SECONDS)


async def play_round(night):
    """Two tables of two. Whoever loses says that they play on."""
    for thread in await night.tables(2):
        for person in night.people.values():
            if message := night.channel.message_with("Join"):  # it goes in the last round
                await person.click(message, "Join").answered(PATIENCE_SECONDS)
        await night.forfeit(thread)


async def assert_everything_happened_once(night, rounds):
    await until(lambda: night.rows("SELECT closed FROM tournaments WHERE guild_id = ?") == [(1,)])
    [result] = night.messages
    assert result.attachments
    assert result.pings
    assert len(night.channel.threads) == 2
    mentions = Counter(user.id for call in night.calls for user in call.pings)
    assert mentions == dict.fromkeys(night.people, rounds)
    assert night.rows("SELECT count(*) FROM games WHERE guild_id = ?") == [(2 * rounds,)]
    scored = "SELECT sum(score), sum(results) FROM scores WHERE guild_id = ? AND period = 'all'"
    assert night.rows(scored) == [(2 * rounds * WIN, 2 * rounds)]


async def killed_posting_the_sign_up(table, after):
    night, held = night_at(table), hold(table, "send", after=after)
    await night.open(rounds=1, seats=2)
    await held
    await table.crash()
    await night.join()
    await night.press_begin()
    await play_round(night)
    await assert_everything_happened_once(night, 1)


async def killed_opening_a_round(table, after, route, text):
    night, held = night_at(table), hold(table, route, text, after=after)
    await night.begin(rounds=1, seats=2)
    await held
    await table.crash()
    await play_round(night)
    await assert_everything_happened_once(night, 1)


async def killed_posting_the_result(table, after):
    night, held = night_at(table), hold(table, "send", "Tournament result", after=after)
    await night.begin(rounds=1, seats=2)
    await play_round(night)
    await held
    await table.crash()
    await assert_everything_happened_once(night, 1)


async def killed_with_one_table_scored(table):
    night = night_at(table)
    await night.begin(rounds=1, seats=2)
    first, second = await night.tables(2)
    await night.forfeit(first)
    await table.crash()
    await night.forfeit(second)
    await assert_everything_happened_once(night, 1)


async def test_a_kill_in_a_round_repeats_nothing(server, bot):
    opening = [("create_thread", ""), ("send", "**Round 1"), ("send", "to move")]
    scenarios = [
        killed_posting_the_sign_up,
        killed_posting_the_result,
        *(partial(killed_opening_a_round, route=route, text=text) for route, text in opening),
    ]
    both = [partial(each, after=after) for each in scenarios for after in (False, True)]
    await together(server, bot, *both, killed_with_one_table_scored)


async def test_kills_between_rounds_seat_the_next_once(server, bot, table):
    night = night_at(table)
    await night.begin(rounds=2, seats=2)
    await night.says("Round 1")
    await play_round(night)
    await night.says("Round 2 starts")
    await table.crash()
    await hold(table, "send", "**Round 2", after=True)
    await table.crash()
    await until(lambda: len(night.calls) == 4)
    await play_round(night)
    await assert_everything_happened_once(night, 2)


async def test_a_delayed_thread_is_explained_while_the_other_table_plays(server, bot, table):
    night = night_at(table)
    delay = server.faults.hold("create_thread", skip=1)
    await night.begin(rounds=1, seats=2)
    [first] = await night.tables(1)
    message = await night.says("Discord is delaying new threads")
    assert "1 table is waiting" in message.content
    assert night.rows("SELECT count(*) FROM games WHERE guild_id = ?") == [(1,)]

    delay.release()
    [second] = set(await night.tables(2)) - {first}
    assert len(server.log.find("create_thread")) == 2
    await night.forfeit(second)
    winner = await night.forfeit(first)
    assert winner.mention in (await night.says("Tournament result")).content
