"""Delay, and the rate limit of an interaction's token."""

import asyncio
from random import Random

import aiohttp

from tests.loopback import Rate, until


async def test_a_delay_holds_each_way_and_keeps_the_order(server, bot, room, channel, ann):
    rng = Random(0)
    server.network.delay(lambda: rng.uniform(0.02, 0.06))
    texts = [*"abcdefghij", "ping"]
    last = [ann.type(channel, text) for text in texts][-1]
    await until(lambda: len(bot.heard) > len(texts))
    assert [message.content for message in bot.heard] == [*texts, "pong"]
    assert channel.messages[-1].at - last.at >= 0.04

    server.network.to_bot.delay = lambda: 0.3
    sending = asyncio.create_task(room.send("slow"))
    await until(lambda: channel.messages[-1].text == "slow")
    assert not sending.done()
    await sending


async def test_each_token_has_its_own_limit(server, bot, channel, ann):
    server.limits.token = Rate(0, 60)
    ann.slash(channel, "game by_hand")
    await (await bot.interactions.get()).response.send_message("A first answer is not counted")
    server.limits.token = Rate(2, 60)
    commands = [ann.slash(channel, "game by_hand") for _ in range(2)]
    for _ in commands:
        await (await bot.interactions.get()).response.send_message("0")
    statuses = []
    async with aiohttp.ClientSession() as session:
        for command in [commands[0]] * 3 + [commands[1]]:
            url = f"{server.api_url}/webhooks/{bot.application_id}/{command.token}"
            async with session.patch(f"{url}/messages/@original", json={"content": "1"}) as answer:
                statuses.append(answer.status)
    assert statuses == [200, 200, 429, 200]
