"""A board names the permission that the bot really lacks."""

import pytest


@pytest.mark.parametrize(
    ("thread", "denied", "named"),
    [
        (False, "send_messages", "Send Messages"),
        (True, "send_messages_in_threads", "Send Messages in Threads"),
    ],
)
async def test_losing_send_messages_is_not_reported_as_attach_files(club, thread, denied, named):
    await club.say(club.ada, "start", thread=thread)
    [channel] = club.channel.threads or [club.channel]
    await club.press(club.ada, "deal", channel)
    await club.deny(denied)
    assert f"I lack the {named} permission" in club.board(channel).content
    await club.deny()
    assert club.board(channel).attachments
