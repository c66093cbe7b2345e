"""A party on a phone."""

import pytest

from bot.party.rules.view import Phase
from tests.browser.club import DemoClub
from tests.browser.driver import open_demo
from tests.club import control
from tests.packs import lists
from tests.party.guests import Guests
from tests.party.test_text import LONG_SIDES

NAMES = ["Maximiliane von Wolkenstein-Mm", "山田太郎左衛門の孫の山田花子", "W" * 32]


async def test_one_person_plays_with_a_crowd_from_the_first_screen(demo):
    await demo.press("Party")
    await demo.press("Start")
    party = Guests(DemoClub(demo))
    await party.club.wait(0)
    party.look()
    await party.to_question()
    await demo.wait(0)
    await demo.tap_card(party.right)
    await demo.wait(9)
    assert " of 21" in await demo.text()
    await demo.press("My score")
    assert "2 points · place 1 of 21" in await demo.text(demo.private)


@pytest.mark.parametrize("locale", ["en-GB", "de", "fr", "es-ES", "pt-BR", "ja"])
async def test_the_board_keeps_its_height_through_a_round(browser, tmp_path, locale):
    async with open_demo(browser, tmp_path, locale=locale) as demo:
        club = DemoClub(demo)
        await demo.open_channel(club.channel.name)
        people, heights = [club.member(name) for name in NAMES], set()
        party = await Guests(club).start(people[0], rounds=1)
        running = demo.env.bot.services.parties.at(club.channel.id)
        while not party.over:
            if party.asking:
                for number, member in enumerate(people[: 2 + len(party.hint)]):
                    knows = number < running.view.question % 4
                    await party.tap(member, party.right if knows else party.wrong)
            await demo.wait(0)
            assert await demo.out_of_view() == await demo.wrapped() == []
            heights.add((await demo.board.locator(".text").bounding_box())["height"])
            last = running.view.phase
            await party.step()
        assert last is Phase.ROUND_OVER
        assert len(heights) == 1


@pytest.mark.parametrize("locale", ["en-GB", "de", "ja"])
async def test_a_result_with_long_names_and_words_fits(browser, tmp_path, locale):
    async with open_demo(browser, tmp_path, locale=locale) as demo:
        club = DemoClub(demo)
        await demo.open_channel(club.channel.name)
        preview = (await lists.upload(club, pairs=LONG_SIDES)).response
        await club.mod.click(preview, custom_id=control(preview, "pack_save"))
        people = [club.member(name) for name in NAMES]
        party = await Guests(club).start(people[0], pack="spanish", rounds=1)
        running = demo.env.bot.services.parties.at(club.channel.id)
        while await party.to_question():
            right = [*party.cards][running.party.step.cards[1]]
            wrong = next(str(spot) for spot in running.view.face_down if str(spot) != right)
            for member in people:
                await club.wait(0.25)
                await party.tap(member, wrong if running.view.question % 2 else right)
            while party.asking:
                await party.step()
        await demo.wait(0)
        assert party.text.count("↔") == 3
        assert await demo.out_of_view() == []
