"""Races with a server's own packs."""

from tests.club import controls_of, labels_of
from tests.packs.lists import SPANISH, add, add_emoji, remove
from tests.races.racer import join, start_race


def shown_word(racer, label):
    return racer.text.rpartition(f"**{label}** ")[2].partition("\n")[0].partition(" · ")[0]


async def test_everyone_meets_the_same_words_even_after_the_list_is_removed(club):
    await add(club)
    race = await start_race(club, pack="spanish")
    assert "`spanish`" in race().content
    await remove(club)
    await club.restart()
    met = []
    for member, direction in ((club.ada, 1), (club.bo, -1)):
        racer, words = await join(club, member, race), {}
        for label in racer.labels[:-1][::direction]:
            await racer.tap(label)
            words[shown_word(racer, label)] = label
        met.append(list(words))
        for front, back in SPANISH:
            ids = [each.custom_id for each in controls_of(racer.message) if not each.disabled]
            if racer.playing and any(each.endswith(f":{words.get(front)}") for each in ids):
                await racer.tap(words[front], words[back])
        assert not racer.playing
    assert met[0] == met[1]
    assert len(met[0]) == 8


async def test_a_small_list_gives_a_smaller_race(club):
    await add(club, pairs=SPANISH[:5])
    await club.say(club.ada, "race", pack="spanish")
    assert "5 pairs" in club.said()[-1].content


async def test_a_race_with_emoji_can_be_finished(club):
    await add_emoji(club, 4)
    racer = await (await join(club, club.ada, await start_race(club, pack="emoji"))).finish()
    assert "(par)" in racer.text


async def test_a_deleted_emoji_is_shown_by_its_name_on_a_private_board(club):
    emoji = await add_emoji(club, 4)
    race = await start_race(club, pack="emoji")
    racer = await join(club, club.ada, race)
    for each in emoji:
        club.env.backend.delete_emoji(club.guild.id, each.id)
    await club.env.settle()
    await racer.tap("A1")
    assert "fac…" in racer.labels
    assert "fac…" in (await join(club, club.ada, race)).labels


async def test_an_emoji_that_discord_refuses_never_stops_a_private_board(club):
    await add_emoji(club, 4)
    race = await start_race(club, pack="emoji")
    racer = await join(club, club.ada, race)
    club.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    await racer.tap("A1")
    assert "fac…" in labels_of(racer.message)
    club.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    assert "fac…" in (await join(club, club.ada, race)).labels
