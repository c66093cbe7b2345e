"""`/pelman-admin season`: the question, the champions and the podium."""

from io import BytesIO

from PIL import Image

from tests.club import control, labels_of, text_of
from tests.records.deleting import remove
from tests.standings.history import ask, press, won
from tests.standings.seasons import close_season, confirm, remove_member


async def question(club):
    return await ask(club, club.mod, "pelman-admin season")


def closed(club):
    return [number for (number,) in club.sql("SELECT number FROM seasons")]


async def test_it_shows_the_standings_and_asks_first(club):
    await won(club, club.ada, club.bo)
    asked = await question(club)
    assert asked.ephemeral and labels_of(asked) == ["Close season", "Not now"]
    assert asked.content.splitlines() == [
        "### Most points · Season 1",
        "🥇 **Ada** · 8 points",
        "` 2` **Bo** · 0 points",
        "",
        "**Close season 1 now?** The title goes to **Ada**. This cannot be undone.",
    ]
    assert labels_of((await press(club.mod, asked, "Not now")).response) == []
    assert closed(club) == [] and club.said() == []


async def test_the_end_is_a_podium_that_names_the_champion_once(club):
    for winner in (club.ada, club.ada, club.ada, club.bo, club.bo, club.cy):
        await won(club, winner, club.mod)
    closing = await close_season(club)
    assert not closing.ephemeral and closing.content.splitlines() == [
        f"### 👑 **<@{club.ada.id}>** wins season 1!",
        "With 24 points. Season 2 begins now.",
        "-# Decided by “Most points”",
        "-# 🛡️ **Mo** closed the season",
    ]
    assert Image.open(BytesIO(club.picture(closing))).size == (900, 600)
    assert closing.attachments[0].description == (
        "The podium: 1. Ada (24 points); 2. Bo (16 points); 3. Cy (8 points)."
    )


async def test_a_double_press_and_an_old_button_close_no_second_season(club):
    await won(club, club.ada, club.bo)
    first, old = await question(club), await question(club)
    async with club.together():
        results = [await confirm(club, first) for _ in range(2)]
    assert sorted("already closed" in text_of(result) for result in results) == [False, True]
    await won(club, club.bo, club.ada)
    assert "Season 1 is already closed" in text_of(await confirm(club, old))
    assert closed(club) == [1] and len(club.said()) == 1


async def test_the_button_needs_manage_server_when_it_is_pressed(club):
    await won(club, club.ada, club.bo)
    asked = await question(club)
    club.env.backend.edit_role(club.guild.id, club.guild.roles["Mods"].id, {"permissions": 0})
    assert "Manage Server" in text_of(await confirm(club, asked)) and closed(club) == []


async def test_the_title_goes_to_the_best_who_is_still_in_the_server(club):
    di = club.member("Di")
    for winner in (club.ada, club.ada, club.ada, club.bo, club.bo, di, di, club.cy):
        await won(club, winner, club.mod)
    await remove_member(club, club.ada, banned=True)
    asked = await question(club)
    assert "goes to **Bo** and **Di**" in asked.content and "left the server" in asked.content
    await remove_member(club, di)
    [closing] = (await confirm(club, asked)).followups
    assert f"**<@{club.bo.id}>** wins season 1!" in closing.content
    assert closing.attachments[0].description.endswith(": 1. Bo (16 points); 2. Cy (8 points).")
    assert text_of(await press(club.cy, closing, "Final standings")).splitlines()[1:] == [
        "👑 Champion: **Bo**",
        "` –` **Ada** · 24 points",
        "🥇 **Bo** · 16 points",
        "` –` **Di** · 16 points",
        "🥈 **Cy** · 8 points 👈",
        "` 3` **Mo** · 0 points",
        "-# No title for whoever left the server, removed a rival or closed the season early.",
        "-# Decided by “Most points”",
        "-# 🛡️ **Mo** closed the season",
    ]


async def test_a_season_that_no_member_can_win_stays_open(club):
    await won(club, club.ada, club.bo)
    asked = await question(club)
    await remove_member(club, club.ada)
    assert "stays open" in text_of(await confirm(club, asked))
    again = await question(club)
    assert "stays open" in again.content and not control(again, "close_season")
    assert closed(club) == []


async def test_an_error_from_discord_is_not_taken_for_an_absence(club):
    for winner in (club.ada, club.ada, club.bo):
        await won(club, winner, club.cy)
    asked = await question(club)
    club.env.inject_error("GET", f"/guilds/{club.guild.id}/members/{club.ada.id}", status=503)
    assert "Try again" in text_of(await confirm(club, asked)) and closed(club) == []
    assert f"<@{club.ada.id}>" in text_of(await confirm(club, asked))


async def test_a_title_never_passes_to_the_admin_who_removed_its_holder(club):
    for winner in (club.ada, club.ada, club.ada, club.mod, club.mod, club.bo):
        await won(club, winner, club.cy)
    closing = await close_season(club)
    assert "now belongs to **Bo**" in await remove(club, club.ada)
    final = text_of(await press(club.cy, closing, "Final standings"))
    assert "` –` **Mo**" in final and "removed a rival" in final
    assert "now belongs" not in await remove(club, club.bo)
    await club.restart()
    assert club.sql("SELECT * FROM champions") == []
