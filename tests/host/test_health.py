import asyncio
import os
import socket
import sqlite3
import sys
from contextlib import closing

from prometheus_client.parser import text_string_to_metric_families

from tests.host.health import get, health_becomes
from tests.loopback import until
from tests.wire.partying import WireParty
from tests.wire.racing import WireRacer


async def probe(port):
    env = {**os.environ, "PELMAN_HEALTH_PORT": str(port)}
    check = await asyncio.create_subprocess_exec(sys.executable, "-m", "bot.host.probe", env=env)
    return await check.wait()


async def test_health_follows_the_gateway_and_the_database(server, bot, port):
    bot.env["PELMAN_HEALTH_PORT"] = str(port)
    assert await probe(port) == 1
    await bot.start()
    await health_becomes(port, 200, "ok\n")
    assert await probe(port) == 0

    with closing(sqlite3.connect(bot.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert await get(port, "/healthz") == (503, "database: writes are failing\n")
    await health_becomes(port, 200, "ok\n")

    server.gateway.refusing = True
    server.gateway.drop()
    await health_becomes(port, 503, "gateway: shard 0 is not connected\n")
    assert await probe(port) == 1


async def metrics(port):
    _, text = await get(port, "/metrics")
    return {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


async def test_metrics_count_tables_flips_and_requests(server, solo, bot, port):
    bot.env["PELMAN_HEALTH_PORT"] = str(port)
    await bot.start()
    await solo.deal()
    await solo.flip("A1")
    figures = await metrics(port)
    assert figures["pelman_requests_total", "200"] >= 4
    assert figures["pelman_gateway_up", "0"] == 1
    for name in ("pelman_tables", "pelman_flips_total", "pelman_servers", "pelman_database_up"):
        assert figures[name,] == 1


async def test_metrics_and_doctor_count_games_by_kind(server, solo, bot, port, pelman):
    bot.env["PELMAN_HEALTH_PORT"] = str(port)
    await bot.start()
    assert "Nobody has played in the last seven days" in (await pelman("doctor"))[1]
    await solo.deal()
    await solo.finish()
    for person in (solo.player, server.person("Bo")):
        racer = await WireRacer(person).open(person.slash(solo.channel, "pelman practice", pairs=4))
        await racer.finish()
    await WireRacer(person).open(person.slash(solo.channel, "pelman daily"))

    figures = await metrics(port)
    finished = {key[1]: n for key, n in figures.items() if key[0] == "pelman_games_finished_total"}
    assert finished == {
        "table": 1,
        "practice": 2,
        "tournament": 0,
        "daily": 0,
        "race": 0,
        "duel": 0,
        "party": 0,
    }
    _, output = await pelman("doctor")
    assert "2 people played 4 games in the last seven days (practice 2, daily 1, table 1)" in output

    with closing(sqlite3.connect(bot.database)) as file, file:
        file.execute("UPDATE attempts SET started_at = 0, finished_at = finished_at - 8 * 86400")
    assert "1 person played 1 game in" in (await pelman("doctor"))[1]


async def test_metrics_and_doctor_count_a_party(server, bot, port, pelman):
    bot.env["PELMAN_HEALTH_PORT"] = str(port)
    await bot.start()
    party = WireParty(server, 1)
    await party.start(seconds=6)
    await party.question()
    party.people[0].click(party.board, party.cards[0])
    assert (await metrics(port))["pelman_parties",] == 1
    await party.pair()
    await party.stop()
    await until(lambda: party.channel.message_with("Rematch"))
    figures = await metrics(port)
    assert (figures["pelman_parties",], figures["pelman_games_finished_total", "party"]) == (0, 1)
    assert "1 person played 1 game in the last seven days (party 1)" in (await pelman("doctor"))[1]


async def test_a_port_in_use_is_named(pelman, port):
    with socket.create_server(("127.0.0.1", port)):
        status, output = await pelman("run", PELMAN_HEALTH_PORT=str(port))
    assert status == 1
    assert output.startswith(f"Cannot listen on port {port}")
    assert output.count("\n") == 1
