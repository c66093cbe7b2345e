"""The demo's server has what the manual's settings need."""

from tests.standings.seasons import holders

SEASONS = (
    "/pelman-admin settings seasons: monthly announcements: #news"
    " champion_by: points champion_role: @Champion"
)


async def test_a_season_ends_in_news_and_its_champion_gets_the_role(demo, club):
    await demo.view_as(club.mod.name)
    await demo.type(SEASONS)
    await club.deal(pack="mini")
    winner = club.mover()
    await club.play_out()
    await demo.type("/pelman-admin season")
    await demo.press_action("close_season")
    await demo.wait(5)
    assert holders(club, club.guild.roles["Champion"]) == {winner.name}
    await demo.open_channel("news")
    assert winner.name in await demo.text(demo.messages.last)


async def test_channels_and_the_role_are_chosen_from_menus(demo):
    news, general = demo.site.server.channels[1:]
    await demo.type("/pelman-admin settings")
    panel = demo.page.locator("article.private:has([data-menu])")
    menus = panel.locator("[data-menu]")
    for menu, entry in [(0, news), (0, general), (1, news)]:
        await menus.nth(menu).click()
        await demo.sheet.get_by_role("button", name=entry.name).click()
        await demo.ready()
    await demo.pick(demo.site.server.guild.roles["Champion"].id)
    assert await menus.first.inner_text() == "#news, #general"
    assert "daily is on" in await demo.text(demo.private)
    shown = await panel.locator(".mention").all_inner_texts()
    assert shown[:4] == ["#news", "#general", "#news", "@Champion"]
    await menus.first.click()
    await demo.sheet.get_by_role("button", name="news").click()
    await demo.ready()
    assert await menus.first.inner_text() == "#general"
