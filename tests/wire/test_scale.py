"""How requests are spent: pacing, priorities, floods, shards and restarts."""

import asyncio
import time
from random import Random

from tests.loopback import BotProcess, Rate
from tests.wire.seeding import seed, some_flip
from tests.wire.sitting import Sitting, names, until


async def flip_at(seeded):
    flip = some_flip(seeded.game, Random(seeded.game.step))
    seeded.type(flip)
    await until(lambda: names(seeded.channel.bot_messages[0].text, flip.labels))


async def test_requests_are_paced_and_boards_go_before_tidying(server, stopped_bot):
    stopped_bot.env["PELMAN_REQUESTS_PER_SECOND"] = "5"
    tables = seed(server, stopped_bot.database, tables=4, guilds=1)
    await stopped_bot.start()
    began = time.monotonic()
    for _ in range(4):  # the fourth move asks for a sweep at once, and for its board once drawn
        await asyncio.gather(*map(flip_at, tables))
    await until(lambda: all(len(table.channel.messages) == 1 for table in tables))
    requests = server.log.find(since=began)
    assert requests[-1].at - began >= (len(requests) - 2) / 5
    assert [request.route for request in requests[-2:]] == ["bulk_delete"] * 2


async def test_a_typed_game_takes_under_two_requests_a_flip_and_no_429(server, table):
    server.limits.edit = server.limits.send = Rate(5, 0.5)
    await table.deal()
    began = time.monotonic()
    while len(table.game.lying) > 4:
        await table.move()
        await table.move(matching=True)
    await table.play_to_last_pair()
    table.type_move(matching=True)
    await until(lambda: not table.is_open)
    assert table.channel.messages == [table.board]
    assert len(table.requests(since=began)) <= 1.5 * len(table.flips)
    assert not table.requests(status=429)


async def test_a_flood_costs_few_requests_and_stops_no_table(server, bot):
    flooded, other = Sitting(server, bot), Sitting(server, bot)
    await asyncio.gather(flooded.deal(), other.deal())
    began, pest = time.monotonic(), server.person("Pest")
    upload = server.faults.hold("send", "edit", channel=flooded.channel, where=lambda r: r.uploads)
    miss = " ".join(map(str, flooded.type_move()))
    for _ in range(3):
        for _ in range(200):
            for person in (*flooded.people, pest):
                person.type(flooded.channel, miss)
                person.type(flooded.channel, "chat")
        await other.move()
    await flooded.say("rules")
    assert len(flooded.flips) == 30  # as many turns as one board may show
    upload.release()
    await flooded.recorded()
    await flooded.move()
    assert len(flooded.requests(since=began)) < 25


async def test_two_processes_share_a_file_and_each_resumes_only_its_own(server, tmp_path):
    def process(name, shard):
        env = {"PELMAN_DATABASE": str(tmp_path / "shared.db"), "PELMAN_SHARD_COUNT": "2"}
        return BotProcess(server, tmp_path / name, env | {"PELMAN_SHARD_IDS": str(shard)})

    async def play(table):
        await table.deal()
        await table.play_to_last_pair()

    async with process("a", 0) as first, process("b", 1) as second, process("c", 1) as double:
        tables = Sitting(server, first), Sitting(server, second)
        first.spawn()
        await second.start(shards=2)
        double.spawn()
        await asyncio.gather(*map(play, tables))
        assert await double.wait(60) == 1
        assert "already running shard 1" in double.output

        await asyncio.gather(first.kill(), second.kill())
        began = time.monotonic()
        await second.start()
        await until(lambda: tables[1].requests("edit", since=began))
        tables[1].type_move(matching=True)
        await until(lambda: not tables[1].is_open)
        assert not tables[0].requests(since=began)

        await first.start()
        tables[0].type_move(matching=True)
        await tables[0].sees("Rematch")
        assert "Traceback" not in first.output + second.output


async def test_a_restart_wakes_tables_gradually_but_any_that_is_touched_at_once(
    server, stopped_bot
):
    stopped_bot.env["PELMAN_REQUESTS_PER_SECOND"] = "1000"
    tables = seed(server, stopped_bot.database, tables=1000, guilds=10, moves=1)
    await stopped_bot.start()
    began = time.monotonic()
    await flip_at(tables[-1])
    await until(lambda: tables[5].channel.bot_messages[0].edits)
    assert len(server.log.find(since=began)) <= 2 + 5 * (time.monotonic() - began)
