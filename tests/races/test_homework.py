"""A race of a word list, as a teacher and a class use it."""

import re

from tests.club import text_of
from tests.packs.lists import SPANISH, add, admin
from tests.races.racer import Racer, end_race, join, start_race
from tests.races.words import play_words
from tests.standings.history import press


async def test_everyone_is_told_how_much_of_the_list_it_is_and_how_to_go_on(club):
    await add(club, pairs=SPANISH[:8])
    race = await start_race(club, club.mod, pack="spanish", days=7)
    assert "4 of 8 pairs" in race().content
    ada, bo = await join(club, club.ada, race), await join(club, club.bo, race)
    for racer in (ada, bo):
        await play_words(racer, SPANISH)
    assert "**4** of 8 met" in ada.text and "**Practice** deals the rest" in ada.text
    assert "the whole list: **0** of 2" in text_of(await admin(club, "pack"))

    await play_words(await ada.press(ada.message, "Practice"), SPANISH)
    assert "**8** of 8 met" in ada.text and "deals the rest" not in ada.text
    assert "the whole list: **1** of 2" in text_of(await admin(club, "pack"))
    await end_race(club.mod, race)
    assert "the whole list: **1** of 2" in race().content
    assert "**Mo** ·" not in race().content and "Most missed" not in race().content


async def test_a_correction_reaches_later_boards_and_all_misses_count_for_the_new_spelling(club):
    await add(club, pairs=[(front, back + "x") for front, back in SPANISH[:4]])
    race = await start_race(club, club.mod, pack="spanish", days=7)
    ada = await join(club, club.ada, race)
    await add(club, pairs=SPANISH[:4])
    front, _ = await play_words(ada, [(a, b + "x") for a, b in SPANISH[:4]], miss=True)
    pair = f"{front} ↔ {dict(SPANISH)[front]}"
    assert f"❌ {pair}\n" in ada.text
    for member in (club.bo, club.cy):  # a word with an x would not be recognised
        await play_words(await join(club, member, race), SPANISH, miss=True)
    assert f"{pair} · **3**" in text_of(await admin(club, "pack"))
    await end_race(club.mod, race)
    assert f"{pair} · **3**" in race().content


async def test_long_phrases_are_whole_in_a_result_and_in_its_review(club):
    start = "I would very much like to know the way to the"
    pairs = [(f"a{n} {start} station", f"b{n} {start} harbour") for n in range(6)]
    await add(club, pairs=pairs)
    ada = await Racer(club, club.ada).run("practice", pack="spanish")
    await play_words(ada, pairs, miss=True)
    assert all(f"{front} ↔ {back}" in ada.text for front, back in pairs)
    review = text_of(await press(club.ada, ada.message, "Review"))
    assert "station" in review and "harbour" in review


async def test_a_game_at_par_with_a_missed_word_is_not_perfect_and_has_a_review(club):
    await add(club, pairs=SPANISH[:4])
    ada = await Racer(club, club.ada).run("practice", pack="spanish")
    for _ in range(40):
        await play_words(ada, SPANISH, miss=True, by_a_new_card=True)
        if "❌" in ada.text and "🎯" in ada.text:
            break
        await ada.press(ada.message, "Practice")
    assert ": par!" in ada.text and "perfect" not in ada.text
    [missed] = re.findall(r"❌ (\w+)", ada.text)
    review = text_of(await press(club.ada, ada.message, "Review"))
    assert missed in review and "it cost no turn" in review
