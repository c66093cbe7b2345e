"""Who is spoken to in which language, through SimCord."""

import discord
import pytest

from bot.game.labels import Label
from bot.text.cards import card_name
from bot.text.catalogue import LANGUAGES, Words, language_of
from tests.club import labels_of, text_of

GERMAN, JAPANESE = Words("de"), Words("ja")
LOCALES = {language_of(locale.value): locale.value for locale in discord.Locale}


async def move_server(club, locale):
    club.env.backend.edit_guild(club.guild.id, {"preferred_locale": locale})
    await club.env.settle()


async def set_language(club, language):
    return text_of(await club.mod.slash(club.channel, "pelman-admin settings", language=language))


async def test_shared_messages_follow_the_server_and_private_ones_the_member(club, locales):
    await move_server(club, "de")
    locales |= {club.ada.id: "ja", club.cy.id: "ko"}
    assert await club.say(club.ada, "start", pack="mini") == JAPANESE("start.opened")
    assert GERMAN("button.deal") in labels_of(club.board())
    assert await club.say(club.bo, "join") == "You have a seat."
    assert text_of(await club.press(club.cy, "options")) == "Only the host can do that."
    assert JAPANESE("pack.mini") in text_of(await club.press(club.ada, "options"))

    await club.press(club.ada, "deal")
    assert GERMAN("button.more") in labels_of(club.board())
    assert JAPANESE("matching.rank") in text_of(await club.press(club.ada, "more"))
    assert await club.say(club.ada, "solve", answer="x") in map(
        JAPANESE, ["refused.no_rebus", "refused.not_your_turn"]
    )
    assert GERMAN("leaderboard.empty") in await club.say(club.ada, "leaderboard")


async def test_hints_and_pings_are_shared_messages(club, locales):
    await move_server(club, "de")
    locales |= {club.ada.id: "ja", club.bo.id: "ja"}
    await club.deal(pack="mini")
    await club.mover().send(club.channel, "a1 a1")
    assert GERMAN("refused.same_card", label="A1") in club.said()[-1].content
    await club.wait(21)
    assert club.board().content.startswith(f"**{club.mover().mention}** ist dran")


async def test_the_setting_outranks_the_servers_locale_until_it_is_auto(club):
    await move_server(club, "de")
    await club.deal(pack="mini")
    assert "Settings saved" in await set_language(club, "ja")
    await club.restart()
    await club.match()
    assert JAPANESE("button.more") in labels_of(club.board())
    await set_language(club, "auto")
    await club.match()
    assert GERMAN("button.more") in labels_of(club.board())


@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_whole_game(club, locales, language):
    words = Words(language)
    await move_server(club, LOCALES[language])
    locales |= dict.fromkeys(club.members, LOCALES[language])
    host = await club.lobby(pack="mini", mode="show", jokers=True)
    assert words("lobby.ready_with_guests") in club.board().content
    panel = await club.press(host, "options")
    await host.select(panel.response, ["pack"])

    await club.press(host, "deal")
    assert words("rules.how_show") in await club.say(host, "rules")
    assert sorted(club.face_down(), key=Label.parse) == sorted(club.cards(), key=Label.parse)
    first, _ = club.pair(matching=False)
    await club.miss()
    name = card_name(words, club.cards()[first])
    assert f"**{first}**" in club.board().content
    assert f"{first} {name}" in club.alt()
    await club.match()
    form = await club.press(club.mover(), "solve")
    assert form.modal["title"] == words("solve.title")

    await club.play_out(misses=8)
    assert words("button.rematch") in labels_of(club.board())
    assert words("figure.points", count=0) in club.board().content
    assert words("leaderboard.title.points") in await club.say(host, "leaderboard", period="month")
    record = (await club.say(host, "stats")).splitlines()[2]
    won = int("🥇 **" + host.name in club.board().content)
    assert record == f"{words('stats.won', number=won)} · {words('stats.lost', number=1 - won)}"
