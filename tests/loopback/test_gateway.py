import asyncio

import aiohttp
import discord
import pytest

from tests.loopback import until
from tests.loopback.checks import refusal


async def test_a_client_logs_in_and_learns_its_guild(server, bot, room):
    assert room.guild.preferred_locale is discord.Locale.german
    assert room.permissions_for(room.guild.me).attach_files
    assert bot.application.flags.gateway_message_content_limited
    assert (await bot.fetch_session_start_limits()).remaining == 999
    assert [command.name for command in await bot.tree.fetch_commands()] == ["game"]


async def test_a_wrong_token_is_refused(server, connect):
    with pytest.raises(discord.LoginFailure):
        await connect("wrong")
    assert server.log.counts == {("me", 401): 1}


async def test_an_uncompressed_socket_gets_acks_and_4004_for_a_wrong_token(server):
    async with aiohttp.ClientSession() as http, http.ws_connect(server.gateway_url) as socket:
        assert (await socket.receive_json())["op"] == 10
        await socket.send_json({"op": 1, "d": None})
        assert (await socket.receive_json())["op"] == 11
        await socket.send_json({"op": 2, "d": {"token": "wrong", "intents": 0}})
        assert (await socket.receive()).data == 4004


async def test_asking_for_an_intent_that_is_off_closes_the_gateway(server, connect):
    server.application.flags = 0
    with pytest.raises(discord.PrivilegedIntentsRequired):
        await connect()


async def test_without_the_intent_only_mentions_and_pinging_replies_have_text(
    server, connect, channel, ann
):
    server.application.flags = 0
    bot = await connect(content=False)
    await bot.get_channel(channel.id).send("board")
    answer = (await ann.slash(channel, "game start", pack="mini").answered()).reply
    board = channel.messages[0]
    ann.type(channel, "a1")
    ann.type(channel, f"{bot.user.mention} a2")
    ann.type(channel, "a3", reply_to=board)
    ann.type(channel, "a4", reply_to=board, ping=False)
    ann.type(channel, "a5", reply_to=answer)
    await until(lambda: len(bot.heard) == 7)
    assert [m.content for m in bot.heard[2:]] == ["", f"{bot.user.mention} a2", "a3", "", ""]
    assert bot.heard[4].reference.resolved.content == "board"


async def test_each_shard_hears_only_its_own_guilds(server, connect, ann):
    channels = [server.world.add_channel(server.world.add_guild()) for _ in range(4)]
    odd = await connect(shard_count=2, shard_ids=[1])
    server.application.shards = 2
    both = await connect()
    assert server.gateway.shards == [0, 1, 1]
    for number, channel in enumerate(channels):
        ann.type(channel, str(number))
    await until(lambda: len(both.heard) == 4 and len(odd.heard) == 2)
    assert [message.content for message in odd.heard] == ["1", "3"]


@pytest.mark.parametrize("code", [None, 4000])
async def test_a_resume_replays_what_was_missed_once(server, bot, channel, ann, code):
    ann.type(channel, "before")
    await until(lambda: bot.heard)
    server.gateway.drop(code=code)
    ann.type(channel, "during")
    await until(lambda: "resumed" in bot.events)
    ann.type(channel, "after")
    await until(lambda: len(bot.heard) >= 3)
    assert [message.content for message in bot.heard] == ["before", "during", "after"]
    assert (server.gateway.identifies, server.gateway.resumes) == (1, 1)


async def test_without_a_resume_what_was_missed_is_lost(server, bot, channel, ann):
    server.gateway.drop(resume=False)
    ann.type(channel, "during")
    await until(lambda: server.gateway.identifies == 2)
    ann.type(channel, "after")
    await until(lambda: bot.heard)
    assert [message.content for message in bot.heard] == ["after"]


async def test_a_client_gives_up_on_a_silent_gateway(server, connect, channel, ann):
    server.gateway.heartbeat_seconds = 0.1
    bot = await connect(heartbeat_timeout=0.4)
    server.gateway.go_silent()
    ann.type(channel, "anyone there?")
    assert server.gateway.shards == []
    await until(lambda: bot.heard)
    assert server.gateway.resumes >= 1


async def test_a_refusing_gateway_leaves_rest_working(server, room):
    server.gateway.refusing = True
    async with aiohttp.ClientSession() as http:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
            await http.ws_connect(server.gateway_url)
    assert (await room.send("still here")).content == "still here"


async def test_a_server_that_is_down_refuses_and_comes_back_on_the_same_port(
    server, monkeypatch, bot, room
):
    monkeypatch.setattr(discord.backoff.ExponentialBackoff, "delay", lambda _: 0.02)
    server.go_down()
    await asyncio.sleep(0.02)
    with pytest.raises(aiohttp.ClientConnectionError):
        await room.send("lost")
    await server.come_up()
    await room.send("back")
    await until(lambda: server.gateway.shards == [0])


async def test_an_outage_is_not_a_kick(server, bot, channel, room):
    server.world.begin_outage(channel.guild)
    await until(lambda: "guild_unavailable" in bot.events)
    assert await refusal(room.send("x")) == (503, 0)
    bot.events.clear()
    server.world.end_outage(channel.guild)
    await until(lambda: "guild_available" in bot.events)
    server.world.kick_bot(channel.guild)
    await until(lambda: "guild_remove" in bot.events)
    assert await refusal(room.send("x")) == (403, 50001)
