"""Each variation, played to its end across a restart."""

import pytest

from bot.game.labels import Label
from bot.game.presets import PRESETS
from tests.club import text_of
from tests.render.reading import face_at

VARIATIONS = [
    ({"pack": "piquet"}, 32),
    ({"pack": "euchre"}, 24),
    ({"pack": "pinochle", "matching": "colour"}, 48),
    ({"pack": "pictures"}, 36),
    ({"pack": "pictures", "pairs": 4, "layout": "circle"}, 8),
    ({"pack": "mini", "decks": 3, "jokers": True}, 54),
    ({"pack": "mini", "matching": "zebra", "jokers": True}, 18),
    ({"pack": "mini", "one_flip": True}, 16),
    ({"pack": "mini", "layout": "compact"}, 16),
    ({"pack": "mini", "layout": "spaghetti"}, 16),
    ({"pack": "euchre", "layout": "heart"}, 24),
    ({"pack": "euchre", "layout": "diamond"}, 24),
]


@pytest.mark.parametrize(("options", "cards"), VARIATIONS, ids=str)
async def test_a_variation_is_played_to_its_end(club, options, cards):
    await club.deal(**options)
    assert len(club.face_down()) == cards
    await club.match()
    first, second = club.pair()
    await club.mover().send(club.channel, first)
    before = club.picture()
    await club.restart()
    assert club.picture() == before
    dealt, spread = club.cards(), club.dealt()[1].spread
    assert face_at(before, spread, Label.parse(first), dealt.values()) == dealt[first]
    await club.mover().send(club.channel, second)
    await club.play_out(misses=1)
    assert club.said() == [club.board()]


async def test_every_preset_can_be_dealt(club):
    for name in PRESETS:
        await club.lobby()
        await club.ada.select(club.board(), [name])
        await club.press(club.ada, "deal")
        await club.match()
        assert "✅" in club.board().content
        await club.say(club.mod, "stop")


async def test_one_flip_passes_the_turn_after_a_match(club):
    await club.deal(one_flip=True)
    mover = club.mover()
    await club.match()
    assert club.mover() is not mover
    assert "No extra turn" in text_of(await club.press(club.ada, "more"))


@pytest.mark.parametrize(
    ("matching", "partner", "why"),
    [
        ("zebra", "Qd", "Q♦\nZebra needs opposite colours"),
        ("colour", "Qs", "Q♠\nThe colours must match too"),
    ],
)
async def test_a_near_miss_says_why(club, matching, partner, why):
    await club.deal(matching=matching)
    where = {str(card): label for label, card in club.cards().items()}
    await club.mover().send(club.channel, f"{where['Qh']} {where[partner]}")
    assert why in club.board().content


async def test_spaghetti_is_scattered_afresh_each_round(club):
    await club.deal(pack="mini", layout="spaghetti", rounds=2)
    first = club.picture()
    for _ in range(8):
        await club.match()
    await club.wait(6)
    assert len(club.face_down()) == 16
    assert club.picture() != first


async def test_rules_describe_this_table(club):
    await club.deal(matching="zebra", jokers=True)
    rules = await club.say(club.cy, "rules")
    assert all(words in rules for words in ("54 cards", "opposite colours", "any joker", "`a1`"))
