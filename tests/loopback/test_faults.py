import asyncio

import aiohttp
import pytest

from tests.loopback import Rate, until
from tests.loopback.checks import PICTURE, picture, refusal


def statuses(server):
    return [request.status for request in server.log.find("send")]


async def test_the_headers_keep_a_client_inside_its_bucket(server, room):
    server.limits.send = Rate(2, 0.2)
    for _ in range(3):
        await room.send("x")
    first, _, third = server.log.find("send")
    assert statuses(server) == [200] * 3
    assert third.at - first.at >= 0.2


async def test_a_client_that_ignores_the_headers_gets_429s(server, channel):
    server.limits.send, server.limits.overall = Rate(2, 60), Rate(4, 60)
    other = server.world.add_channel(channel.guild)
    seen = []
    token = {"Authorization": f"Bot {server.application.token}"}
    async with aiohttp.ClientSession(headers=token) as http:
        for place in (channel, channel, channel, other, other):
            url = f"{server.api_url}/channels/{place.id}/messages"
            async with http.post(url, json={"content": "x"}) as answer:
                seen.append((answer.status, (await answer.json()).get("global")))
    assert seen == [(200, None), (200, None), (429, False), (200, None), (429, True)]


@pytest.mark.parametrize("is_global", [False, True])
async def test_an_injected_429_is_waited_out(server, channel, room, is_global):
    server.faults.rate_limit("send", retry_after=0.05, is_global=is_global)
    await room.send(file=picture())
    assert statuses(server) == [429, 200]
    assert channel.messages[0].attachments[0].data == PICTURE


async def test_a_500_after_the_effect_is_retried_without_a_second_post(server, channel, room):
    server.faults.fail("send", status=500, after=True)
    await room.send("once")
    assert (statuses(server), len(channel.messages)) == ([500, 200], 1)


@pytest.mark.parametrize("after", [False, True])
async def test_a_503_and_a_reset_before_or_after_the_effect(server, channel, room, after):
    server.faults.fail("send", status=503, after=after)
    server.faults.reset("send", after=after)
    assert await refusal(room.send("x")) == (503, 0)
    with pytest.raises(aiohttp.ClientConnectionError):
        await room.send("y")
    assert (statuses(server), len(channel.messages)) == ([503, 0], 2 if after else 0)


async def test_a_fault_strikes_only_what_it_matches(server, bot, channel, room):
    other = bot.get_partial_messageable(server.world.add_channel(channel.guild).id)
    fault = server.faults.fail(
        code=400001, method="POST", channel=channel, where=lambda r: r.uploads, skip=1, times=2
    )
    await other.send(file=picture())
    await room.send("text")
    await room.send(file=picture())
    for _ in range(2):
        assert await refusal(room.send(file=picture())) == (403, 400001)
    await room.send(file=picture())
    assert fault.hits == 2
    with pytest.raises(ValueError, match="No route"):
        server.faults.fail("sned")


async def test_a_slow_upload_is_overtaken(server, channel, room):
    await room.send("first")
    fault = server.faults.slow("send", seconds=0.3)
    slow = asyncio.create_task(room.send("slow", file=picture()))
    await until(lambda: fault.hits)
    await room.send("quick")
    await slow
    assert [message.content for message in channel.messages] == ["first", "quick", "slow"]


@pytest.mark.parametrize("after", [False, True])
async def test_a_hold_stops_a_request_on_either_side_of_its_effect(server, channel, room, after):
    hold = server.faults.hold("send", after=after)
    sending = asyncio.create_task(room.send("held"))
    request = await hold.reached()
    assert (request.status, len(channel.messages)) == (None, int(after))
    hold.release()
    await sending
    assert (request.status, len(channel.messages)) == (200, 1)
