"""The one policy for trying again."""

import time

from bot.game.refusal import Refused
from bot.live.errors import NoPermission, Rejected
from bot.live.retries import Retries


def test_a_message_rejected_after_minutes_without_permission_gets_all_its_tries(monkeypatch):
    now, retries, waits = 0, Retries(), []
    monkeypatch.setattr(time, "monotonic", lambda: now)
    for _ in range(2):
        now += retries.wait_after(NoPermission(Refused("cannot_post")))
    assert now == 5 * 60
    while wait := retries.wait_after(Rejected(Refused("board_failed"))):
        if retries.used_up:
            break
        waits.append(wait)
        now += wait
    assert waits == [1, 4, 15, 40]
