"""The main job, from `/pelman start` to the leaderboard."""

import re
from collections import Counter

from bot.game.labels import Label
from tests.club import labels_of
from tests.render.reading import face_at


async def test_three_people_play_a_whole_game_and_reach_the_leaderboard(club):
    await club.deal(club.ada, club.bo, club.cy)
    assert club.alt() == "Face up: none. Face down: A1-A13, B1-B13, C1-C13, D1-D13."
    cards, spread = club.cards(), club.dealt()[1].spread
    assert len(set(cards.values())) == 52

    points = Counter()
    for pair in range(26):
        if pair < 24 and pair % 2:
            missed_by = club.mover()
            await club.miss()
            assert club.mover() is not missed_by
        mover, (first, second) = club.mover(), club.pair()
        await mover.send(club.channel, first.lower())
        assert face_at(club.picture(), spread, Label.parse(first), cards.values()) == cards[first]
        await mover.send(club.channel, second.lower())
        points[mover.name] += 1
        assert club.over() or club.mover() is mover

    [summary] = club.channel.history()
    assert labels_of(summary) == ["Rematch", "Replay", "Details"]
    leaderboard = await club.say(club.cy, "leaderboard")
    for name, score in points.items():
        assert re.search(rf"{name}\D+{score}\b", leaderboard), leaderboard
    assert len(points) == 3
