"""Which taps are played. Seat 0 has turned A1 and A2, a miss, at steps 2 and 3."""

from dataclasses import replace
from random import Random

import pytest

from bot.game.actions import Flip
from bot.game.dealing import shuffled
from bot.game.labels import Label
from bot.game.options import Options
from bot.game.rules import apply
from bot.game.seats import Person
from bot.game.state import Game
from bot.tables.verdict import CardTap, Failure, Steps, Verdict, judge

A1, A2, B1, B2 = map(Label.parse, ("A1", "A2", "B1", "B2"))
OPTIONS = Options().changed({"board": "buttons"})
SEATED = Game.seated(OPTIONS, (Person(1, "Ada"), Person(2, "Bo")), 1)
DEALT = apply(SEATED, shuffled(OPTIONS, Random(0)))
MISSED = apply(apply(DEALT, Flip(0, (A1,))), Flip(0, (A2,)))
ALONE = replace(MISSED, mover=0)
STEPS = Steps(dealt=1, turn_passed=3, shown=3, shown_at=10)
EARLY = Failure(B2, 9.9, too_early=True)
SAID = Failure(B2, 20, said_at=20.1)

CASES = {
    "the mover's card": (CardTap(1, B1, 10.1, 3), MISSED, None, Verdict.PLAYED),
    "a board that is behind": (CardTap(1, B1, 10.1, 2), MISSED, None, Verdict.PLAYED),
    "the other player's last card": (CardTap(1, A2, 10.1, 3), MISSED, None, Verdict.PLAYED),
    "the round before": (CardTap(1, B1, 20, 0), MISSED, None, Verdict.LAST_ROUND),
    "another's turn": (CardTap(0, B1, 20, 3), MISSED, None, Verdict.TOO_EARLY),
    "twice before it was shown": (CardTap(0, A2, 20, 2), ALONE, None, Verdict.REPEAT),
    "twice just after": (CardTap(0, A2, 10.3, 3), ALONE, None, Verdict.REPEAT),
    "again once it was seen": (CardTap(0, A2, 10.5, 3), ALONE, None, Verdict.PLAYED),
    "a board that moved": (CardTap(1, B1, 20, 3, True), MISSED, None, Verdict.BOARD_MOVED),
    "after an early one, named": (CardTap(1, B1, 10.1, 3), MISSED, EARLY, Verdict.PLAYED),
    "after an early one, not named": (CardTap(1, B1, 10, 2), MISSED, EARLY, Verdict.TOO_EARLY),
    "the early one again": (CardTap(1, B2, 10, 2), MISSED, EARLY, Verdict.PLAYED),
    "long after an early one": (CardTap(1, B1, 11, 2), MISSED, EARLY, Verdict.PLAYED),
    "just after a failure": (CardTap(1, B1, 20.9, 3), MISSED, SAID, Verdict.AFTER_FAILURE),
    "the failed one again": (CardTap(1, B2, 20.2, 3), MISSED, SAID, Verdict.PLAYED),
    "after a pause": (CardTap(1, B1, 21, 3), MISSED, SAID, Verdict.PLAYED),
    "with no pause": (
        CardTap(1, B1, 22.7, 3), MISSED, replace(SAID, last_tap_at=22.5), Verdict.PLAYED,
    ),
    "a failure that is not shown yet": (
        CardTap(1, B1, 30, 3), MISSED, Failure(B2, 20), Verdict.AFTER_FAILURE,
    ),
}  # fmt: skip


@pytest.mark.parametrize(("tap", "game", "failure", "verdict"), CASES.values(), ids=CASES)
def test_a_tap(tap, game, failure, verdict):
    assert judge(tap, game, STEPS, failure) is verdict


@pytest.mark.parametrize(("at", "verdict"), [(10.3, Verdict.REPEAT), (10.5, Verdict.PLAYED)])
def test_a_card_where_deal_was(at, verdict):
    assert judge(CardTap(0, B1, at, 1), DEALT, Steps(1, 1, 1, 10), None) is verdict
