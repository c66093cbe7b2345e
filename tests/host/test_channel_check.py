"""`pelman doctor --channel`."""

import pytest
from discord.http import Route

from bot.host.channel_check import check_channel, parse_channel
from bot.host.problems import Problem
from bot.settings import Settings


@pytest.fixture
def check(server, monkeypatch):
    """Gives the report's lines, each with single spaces."""
    monkeypatch.setattr(Route, "BASE", Route.BASE)  # put back after the test
    settings = Settings(token=server.application.token, api_url=server.api_url)

    async def check(channel_id):
        return [" ".join(finding) for finding in await check_channel(settings, channel_id)]

    return check


def starts(lines, *beginnings):
    return len(lines) == len(beginnings) and all(map(str.startswith, lines, beginnings))


async def test_it_posts_replaces_the_picture_and_deletes(server, solo, bot, pelman):
    link = f"https://discord.com/channels/{solo.channel.guild.id}/{solo.channel.id}"
    status, output = await pelman("doctor", "--channel", link)
    assert status == 0, output
    for step in ("channel", "access", "post", "edit", "delete"):
        assert f"\nok    {step}" in output
    post, edit = server.log.find("send", "edit", status=200)
    assert post.uploads[0].data.startswith(b"\x89PNG")
    assert edit.uploads[0].data != post.uploads[0].data
    assert not solo.channel.messages
    assert server.gateway.attempts == 0
    assert not bot.database.exists()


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
    )
    server.world.deny(thread, "send_messages_in_threads")
    assert (await check(thread.id))[1].startswith("FAIL access Send Messages in Threads")


async def test_a_board_whose_edit_fails_is_still_deleted(server, solo, check):
    server.faults.fail("edit", code=400001)
    *_, edit, delete = await check(solo.channel.id)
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
