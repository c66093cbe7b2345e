"""`pelman doctor --channel`."""

import asyncio

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.host import tap_check
from bot.host.application import look_up
from bot.host.channel_check import check_channel, parse_channel
from bot.host.problems import Problem
from bot.settings import Settings
from tests.loopback import until


@pytest.fixture
def check(server, monkeypatch):
    """Gives the report's lines, each with single spaces. By default it does not wait for taps."""
    monkeypatch.setattr(Route, "BASE", Route.BASE)  # both are put back after the test
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    monkeypatch.setattr(tap_check, "_LOOK_SECONDS", 0)
    settings = Settings(token=server.application.token, api_url=server.api_url)

    async def check(channel_id, wait=0.01):
        monkeypatch.setattr(tap_check, "_WAIT_SECONDS", wait)
        findings = []
        await check_channel(settings, await look_up(settings), channel_id, findings.append)
        return [" ".join(finding) for finding in findings]

    return check


async def tap_both(solo):
    """Returns the picture and the button board."""
    cards = await until(lambda: solo.channel.message_with("F4"), 30)
    picture = solo.channel.message_with("13")
    for board, label in [(picture, "B"), (cards, "C2")]:
        await solo.player.click(board, label).answered()
    return picture, cards


def starts(lines, *beginnings):
    return len(lines) == len(beginnings) and all(map(str.startswith, lines, beginnings))


async def test_it_posts_edits_and_answers_taps_beside_the_running_bot(server, solo, bot, pelman):
    await bot.start()
    link = f"https://discord.com/channels/{solo.channel.guild.id}/{solo.channel.id}"
    (status, output), (picture, cards) = await asyncio.gather(
        pelman("doctor", "--channel", link), tap_both(solo)
    )
    assert status == 0, output
    for step in ("channel", "access", "post", "edit", "delete", "key", "card"):
        assert f"\nok    {step}" in output
    post, edit, *_ = server.log.find("send", "edit", status=200)
    assert post.uploads[0].data.startswith(b"\x89PNG")
    assert edit.uploads[0].data != post.uploads[0].data
    assert (len(picture.attachments), "tap on B arrived" in picture.text) == (1, True)
    assert cards.component("pelman:doctor:C2")["emoji"]
    assert cards.component("F4")["disabled"] and picture.component("13")["disabled"]
    assert [request.status for request in server.log.find("callback")] == [200, 200]
    assert not solo.channel.messages
    await solo.deal()


async def test_boards_that_nobody_taps_are_a_warning_and_are_deleted(server, solo, check):
    lines = await check(solo.channel.id)
    assert {line[:20] for line in lines[-3:]} >= {"warn key No tap arri", "warn card No tap arr"}
    assert not solo.channel.messages


async def test_it_listens_on_the_shard_of_the_channel_and_names_a_late_answer(server, solo, check):
    server.application.shards = 2
    solo.channel = server.world.add_channel(server.world.add_guild())  # which is on shard 1
    server.faults.fail("callback", code=10062)
    checking = asyncio.create_task(check(solo.channel.id, wait=30))
    cards = await until(lambda: solo.channel.message_with("F4"), 30)
    solo.player.click(solo.channel.message_with("13"), "7")
    await until(lambda: server.log.find("callback", status=404))
    solo.player.click(cards, "A1")
    assert starts(
        (await checking)[-2:], "FAIL key The tap arrived. Discord answered 404", "ok card"
    )


async def test_a_gateway_that_refuses_is_named(server, solo, check):
    server.gateway.refusing = True
    assert (await check(solo.channel.id))[-1].startswith("FAIL gateway")
    assert not solo.channel.messages


async def test_the_last_logins_of_the_day_are_not_used(server, solo, check):
    server.application.logins_left = 3
    assert (await check(solo.channel.id))[-1].startswith("warn taps They were not checked")
    assert server.gateway.attempts == 0


async def test_only_the_permissions_that_are_missing_are_named(server, solo, check):
    server.world.deny(solo.channel, "send_messages", "manage_messages")
    assert starts(
        await check(solo.channel.id),
        "ok channel",
        "FAIL access Send Messages is missing",
        "warn access Manage Messages is missing",
        "FAIL post Discord answered 403",
    )


async def test_a_thread_needs_its_own_permission(server, solo, check):
    thread = server.world.add_thread(solo.channel)
    server.world.deny(thread, "send_messages", "attach_files")
    assert starts(
        await check(thread.id),
        "ok channel",
        "warn access Attach Files is missing",
        "ok post Posted text",
        "ok edit",
        "ok delete",
        "wait taps Tap a card in",
        "warn card",
    )
    server.world.deny(thread, "send_messages_in_threads")
    assert (await check(thread.id))[1].startswith("FAIL access Send Messages in Threads")


async def test_a_board_whose_edit_fails_is_still_deleted(server, solo, check):
    server.faults.fail("edit", code=400001)
    edit, delete = (await check(solo.channel.id))[3:5]
    assert starts([edit, delete], "FAIL edit", "ok delete")
    assert "limited uploads" in edit
    assert not solo.channel.messages


async def test_a_channel_that_cannot_be_seen_gets_the_fix(server, solo, check):
    [unknown] = await check(solo.channel.guild.id)
    assert "not on the server" in unknown
    server.world.deny(solo.channel, "view_channel")
    [hidden] = await check(solo.channel.id)
    assert hidden.startswith("FAIL channel")
    assert "View Channel" in hidden


def test_a_channel_is_an_id_a_mention_or_a_link():
    for text in ("12", " <#12> ", "https://discord.com/channels/5/12/99"):
        assert parse_channel(text) == 12
    with pytest.raises(Problem, match="not its name"):
        parse_channel("#games-12")
