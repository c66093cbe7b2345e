"""SIGKILL at chosen instants, each at a table of its own, and then at random ones."""

from functools import partial

from tests.wire import stored
from tests.wire.sitting import DELETES, PATIENCE_SECONDS, SHORT_TURN, names, together, until
from tests.wire.soaking import soak


def hold(table, *routes, after, **match):
    held = table.faults.hold(*routes, channel=table.channel, after=after, **match)
    return held.reached(PATIENCE_SECONDS)


def before_and_after(*scenarios):
    """The kill comes just before the held request takes effect, or just after."""
    return [partial(scenario, after=after) for scenario in scenarios for after in (False, True)]


async def opening(table, after):
    held = hold(table, "send", after=after)
    await table.say("start")
    await held
    await table.crash()
    await table.say("join", table.people[1])
    await until(lambda: table.boards and "Bo" in table.board.text)
    assert len(table.boards) == 1


async def dealing(table, after):
    await table.open()
    held = hold(table, "edit", after=after)
    table.people[0].click(table.board, "Deal")
    await held
    cards = table.game.deal.cards
    await table.crash()
    await table.sees("More")
    await table.move(matching=True)
    assert table.game.deal.cards == cards


async def flipping(table, after, routes):
    await table.deal()
    held = hold(table, *routes, after=after)
    if "edit" not in routes:
        table.bury()
    labels = table.type_move()
    await held
    await table.crash()
    await table.shows(labels)
    await table.recorded()
    following = await table.move()
    assert table.flips == [labels, following]


async def two_turns_unseen(table):
    await table.deal()
    held = hold(table, "edit", after=False)
    first = table.type_move()
    await held
    second = table.type_move()
    await until(lambda: len(table.flips) == 2)
    await table.crash()
    await table.shows(second)
    pictures = [each.body["attachments"][0] for each in table.requests("edit", applied=True)]
    both = [f"{label} " for label in (*first, *second)]
    assert any(all(label in each["description"] for label in both) for each in pictures[-2:])


async def ending(table, after, summary):
    await table.deal(one_flip=True)  # so that both play enough turns for the game to count
    await table.play_to_last_pair()
    held = hold(table, "edit", after=after, where=lambda r: ("rematch" in str(r.body)) == summary)
    labels = table.type_move(matching=True)
    await held
    await table.crash()
    await until(lambda: not table.is_open)
    assert [board.labels[0] for board in table.boards] == ["Rematch"]
    shown = [request.body for request in table.requests("edit", applied=True)]
    assert any(names(body["content"], labels) for body in shown)
    summed_up = ["rematch" in str(body) for body in shown]
    assert summed_up == sorted(summed_up)
    sql = "SELECT games, rounds, points FROM totals WHERE guild_id = ? AND period = 'all'"
    totals = stored.rows(table.bot.database, sql, table.channel.guild.id)
    assert totals == [(1, 1, 4), (1, 1, 4)]


async def pinging(table, answered):
    await table.deal(turn_seconds=SHORT_TURN)
    if not answered:
        await hold(table, "send", after=True)
    ping = await table.pinged()
    await table.say("rules")
    await table.crash()
    await until(lambda: len(table.boards) == 1)
    assert table.board.id >= ping.id


async def test_a_kill_in_play_loses_nothing_and_leaves_one_board(server, bot):
    server.world.nonce_seconds = 0  # as after a long stop, so the channel has to be searched
    await together(
        server,
        bot,
        *before_and_after(
            opening,
            dealing,
            partial(flipping, routes=["edit"]),
            partial(flipping, routes=["send"]),
            partial(flipping, routes=DELETES),
        ),
        two_turns_unseen,
        partial(pinging, answered=True),
        partial(pinging, answered=False),
    )


async def test_a_kill_at_the_end_counts_the_result_once(server, bot):
    endings = before_and_after(partial(ending, summary=False), partial(ending, summary=True))
    await together(server, bot, *endings)


async def test_without_the_history_a_lost_post_is_known_by_its_nonce(table):
    table.world.nonce_seconds = 600
    table.world.deny(table.channel, "read_message_history")
    await flipping(table, after=True, routes=["send"])
    assert not table.requests("history")


async def test_random_kills(server, stopped_bot):
    outcome = await soak(server, stopped_bot, kills=3, tables=3, seed=1)
    assert outcome.games >= 3
    assert not any(outcome.breaches.values()), outcome.breaches
