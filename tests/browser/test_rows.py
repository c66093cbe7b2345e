"""On a screen 360 px wide, no row of buttons wraps in any language."""

import pytest

from bot.game.presets import PRESETS
from bot.text.catalogue import LANGUAGES
from tests.browser.word_lists import WORD_LISTS
from tests.club import control
from tests.packs import lists
from tests.races.racer import Racer
from tests.tournaments.night import Night

LOCALES = [{"locale": language.replace("_", "-")} for language in LANGUAGES]


@pytest.mark.parametrize("demo", LOCALES, ids=list(LANGUAGES), indirect=True)
async def test_no_row_wraps(demo, club):
    wrapped = set()

    async def look():
        await demo.wait(0)
        wrapped.update(await demo.wrapped())

    preview = (await lists.upload(club, "words", WORD_LISTS["german"])).response
    await club.mod.click(preview, custom_id=control(preview, "pack_save"))
    for options in [*({"preset": name} for name in PRESETS), {"pack": "words"}]:
        await club.lobby(**options)
        await club.press(club.ada, "options")
        await look()
        await club.press(club.ada, "deal")
        await club.press(club.ada, "more")
        await look()
        await club.match()
        await look()
        if options in ({"preset": "quick"}, {"pack": "words"}):
            await club.play_out()
            await look()
        else:
            await club.say(club.mod, "stop")

    racer = await Racer(club, club.ada).run("daily")
    await look()
    await racer.finish()
    await racer.run("race", pack="words")
    await look()

    await club.mod.slash(club.channel, "pelman-admin settings")
    night = Night(club)
    await night.begin(2)
    await night.manage()
    await demo.view_as(club.mod.name)
    await look()
    assert wrapped == set()


@pytest.mark.parametrize("demo", LOCALES, ids=list(LANGUAGES), indirect=True)
async def test_no_row_of_a_duel_or_of_its_ending_wraps(demo, club):
    await club.say(club.ada, "race", opponent=club.bo)
    await (await Racer(club, club.cy).run("race", minutes=5)).move()
    await demo.view_as(club.mod.name)
    await demo.press_action("race_end")
    assert len(await demo.buttons(demo.private)) == 3 and await demo.wrapped() == []
