"""A tournament of six with one no-show, on a phone."""

from tests.tournaments.night import EDIT, NOTICE, PAUSE, Night


async def test_each_message_fits_the_screen_from_the_sign_up_to_the_podium(demo, club):
    night = Night(club)
    night.players = [*club.members.values()]
    no_show = night.players[-1]

    async def assert_fits(text):
        await demo.wait(EDIT)
        assert text in await demo.text()
        assert await demo.out_of_view() == []

    await demo.view_as(club.mod.name)
    await demo.type("/pelman tournament rounds: 2")
    for member in night.players:
        await night.press(member, "join")
    await assert_fits("6 players")
    await demo.press("Begin")
    await assert_fits("Round 1 starts")
    await demo.wait(NOTICE)
    await assert_fits("2 tables playing")

    thread = night.thread_of(no_show)
    [other] = [each for each in night.playing() if each.id != thread.id]
    await night.play_table(other)
    await demo.open_channel(thread.name)
    await assert_fits("to move")
    await night.play_table(thread, absent=[no_show])
    await assert_fits(f"{no_show.name}: press Join")

    await demo.open_channel(club.channel.name)
    await assert_fits("Round 2 starts")
    await demo.wait(PAUSE)
    assert sorted(len(night.seated(each)) for each in night.playing()) == [2, 3]
    await night.play_round()
    await assert_fits("Tournament result")
