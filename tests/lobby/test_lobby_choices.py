"""A lobby keeps what its host and its server chose."""

import re

import pytest

from bot.game.presets import PRESETS
from bot.text.catalogue import LANGUAGES
from tests.club import control, controls_of, labels_of, text_of

CROWN = "#...#...#\n##.###.##\n.#######.\n.#######."


async def pick(club, preset):
    """Picks a preset, and returns what the host is told in private."""
    result = await club.ada.select(club.board(), [preset])
    return text_of(result) if result.response and result.response.ephemeral else ""


async def set_defaults(club, defaults):
    await club.mod.slash(club.channel, "pelman-admin settings", defaults=defaults)


async def open_panel(club):
    return (await club.press(club.ada, "options")).response


async def draw_shape(club):
    return await club.ada.click(await open_panel(club), label="Draw shape")


def presets_in_menu(club):
    return controls_of(club.board())[-1].options


def shown_preset(club):
    return next((each.value for each in presets_in_menu(club) if each.default), None)


async def choose(club, panel, option, value=None):
    await club.ada.select(panel, [option], custom_id=control(panel, "option"))
    if value:
        await club.ada.select(panel, [value], custom_id=control(panel, "value"))


async def test_jokers_stay_on_under_a_preset(club):
    await club.lobby()
    await choose(club, await open_panel(club), "jokers")
    await club.restart()
    assert await pick(club, "zebra") == ""
    await club.press(club.ada, "deal")
    assert len(club.face_down()) == 54
    assert club.dealt()[0].matching == "zebra"


async def test_a_preset_leaves_nothing_behind_even_after_a_change(club):
    await club.lobby()
    await pick(club, "quick")
    await choose(club, await open_panel(club), "rounds", "2")
    await pick(club, "classic")
    await club.press(club.ada, "deal")
    assert club.dealt()[0].non_defaults() == {"rounds": 2}


async def test_a_conflict_is_named_and_the_servers_clock_returns_afterwards(club):
    await set_defaults(club, "turn_seconds: 120, reveal_seconds: 10")
    await club.lobby()
    assert await pick(club, "zebra") == ""
    assert "120 s a turn" in club.board().content
    answer = await pick(club, "quick")
    assert answer == "Quick replaced these options:\n- Time for a turn: 120 seconds"
    assert "30 s a turn" in club.board().content
    await pick(club, "classic")
    await club.press(club.ada, "deal")
    options, _ = club.dealt()
    assert (options.turn_seconds, options.reveal_seconds) == (120, 10)


@pytest.mark.parametrize(
    ("options", "preset", "dropped", "shown"),
    [
        (
            {"matching": "zebra"},
            "pictures",
            "What makes a pair: Zebra: same rank, opposite colours",
            "24 cards",
        ),
        ({"pack": "pictures"}, "classic", "Pack: pictures, two of each", "52 cards"),
        ({"board": "buttons"}, "spaghetti", "Board: buttons", "52 cards scattered"),
        ({"board": "buttons"}, "quick", "", "16 cards as buttons"),
        ({"one_flip": True}, "show", "No extra turn after a pair", "rebus"),
    ],
)
async def test_a_preset_drops_only_what_conflicts_with_it(club, options, preset, dropped, shown):
    await club.lobby(**options)
    assert (await pick(club, preset)).partition("\n- ")[2] == dropped
    assert shown in club.board().content


async def test_a_shape_is_drawn_from_any_lobby_and_outlasts_presets(club):
    await club.lobby(pack="euchre")
    await club.ada.submit_modal(await draw_shape(club), {"drawing": CROWN})
    assert "own shape" in await pick(club, "quick")
    await pick(club, "zebra")
    await club.press(club.ada, "deal")
    assert club.alt() == "Face up: none. Face down: A1-A3, B1-B7, C1-C7, D1-D7."


async def test_a_shape_that_cannot_work_is_refused_before_it_is_drawn(club):
    await club.lobby(decks=3)
    assert "holds 108" in text_of(await draw_shape(club))
    await pick(club, "show")
    assert "Draw shape" not in labels_of(await open_panel(club))


async def test_an_open_panel_follows_a_new_preset(club):
    await club.lobby()
    panel = await open_panel(club)
    await choose(club, panel, "rounds", "2")
    await pick(club, "quick")
    assert "16 cards" in panel.content and "2 rounds" in panel.content


async def test_an_old_panel_does_what_its_label_says(club):
    await club.lobby()
    old, new = await open_panel(club), await open_panel(club)
    await choose(club, new, "jokers")
    assert "With jokers" in [option.label for option in controls_of(old)[0].options]
    await choose(club, old, "jokers")
    assert "54 cards" in club.board().content
    assert "Without jokers" in [option.label for option in controls_of(old)[0].options]
    await choose(club, old, "jokers")
    assert "52 cards" in club.board().content


async def test_a_lobby_saved_without_its_choices_still_keeps_them(club):
    await club.lobby(jokers=True)
    await pick(club, "marathon")
    club.sql("UPDATE tables SET lobby = json_remove(lobby, '$.chosen', '$.expected', '$.follows')")
    await club.restart()
    await pick(club, "zebra")
    assert "54 cards" in club.board().content


async def test_a_refusal_names_the_servers_defaults_that_caused_it(club):
    await set_defaults(club, "pack: pictures, rounds: 3")
    answer = await club.say(club.ada, "start", matching="zebra")
    assert answer.endswith("This server's defaults add `pack: pictures`.")
    assert "defaults" not in await club.say(club.ada, "start", mode="show", one_flip=True)


async def test_a_refused_thread_says_that_threads_are_the_servers_default(club):
    await set_defaults(club, "thread: true")
    await club.deny("create_public_threads")
    assert "defaults add `thread: true`. Use `thread: false`" in await club.say(club.ada, "start")


async def test_buttons_as_a_servers_default_bring_a_pack_that_fits(club):
    await set_defaults(club, "board: buttons")
    ways = (await club.ada.slash(club.channel, "pelman help")).response
    assert "24 cards as buttons" in text_of(await club.ada.click(ways, label="Table rules"))
    await club.lobby(board="picture")
    assert "52 cards" in club.board().content


async def test_a_rematch_remembers_which_of_the_servers_defaults_the_host_removed(club):
    await set_defaults(club, "turn_seconds: 120, jokers: true")
    await club.lobby(jokers=False)
    await pick(club, "quick")
    await club.press(club.ada, "deal")
    await club.play_out()
    await club.press(club.ada, "rematch")
    await pick(club, "zebra")
    assert "52 cards" in club.board().content
    assert "120 s a turn" in club.board().content


async def test_start_leads_with_the_options_that_most_people_want(club):
    start = club.env.bot.tree.get_command("pelman").get_command("start")
    assert [each.name for each in start.parameters[:4]] == [
        "preset",
        "opponent",
        "pack",
        "computers",
    ]


async def test_given_options_outrank_a_preset_and_it_outranks_the_servers_defaults(club):
    await set_defaults(club, "pack: euchre, rounds: 2, layout: heart")
    await club.deal(preset="quick", turn_seconds=45)
    wanted = {"pack": "mini", "layout": "compact", "turn_seconds": 45, "rounds": 2}
    assert club.dealt()[0].non_defaults() == wanted


async def test_a_refusal_names_the_preset_that_caused_it(club):
    answer = await club.say(club.ada, "start", preset="pictures", matching="zebra")
    assert answer.endswith("The preset Pictures adds `pack: pictures`.")
    assert not club.said()


@pytest.mark.parametrize("where", ["lobby", "command"])
async def test_another_preset_replaces_the_servers_default_preset(club, where):
    await set_defaults(club, "preset: quick, rounds: 2")
    if where == "lobby":
        await club.lobby()
        assert "16 cards" in club.board().content
        assert await pick(club, "zebra") == ""
    else:
        await club.lobby(preset="zebra")
    await club.press(club.ada, "deal")
    assert club.dealt()[0].non_defaults() == {"matching": "zebra", "rounds": 2}


async def test_the_menu_shows_the_preset_for_as_long_as_it_holds(club):
    await club.lobby(rounds=2)
    assert shown_preset(club) == "classic"
    for name in reversed(PRESETS):
        await pick(club, name)
        assert shown_preset(club) == name
    await pick(club, "quick")
    panel = await open_panel(club)
    await choose(club, panel, "jokers")
    assert shown_preset(club) == "quick"
    await choose(club, panel, "pack", "euchre")
    assert shown_preset(club) is None


async def test_the_menu_says_how_long_each_game_takes_with_the_hosts_choices(club):
    await club.lobby(preset="quick")
    assert [each.label for each in presets_in_menu(club)[:2]] == [
        "Classic · about 10 min",
        "Quick · about 3 min",
    ]
    await choose(club, await open_panel(club), "rounds", "2")
    assert presets_in_menu(club)[1].label == "Quick · about 6 min"


@pytest.mark.parametrize("language", LANGUAGES)
async def test_every_option_and_value_is_offered_in_plain_words(club, locales, language):
    locales[club.ada.id] = {"es": "es-ES", "en": "en-US"}.get(language, language.replace("_", "-"))
    await club.lobby(club.ada, pack="pictures", board="text")
    panel = await open_panel(club)
    for name in [each.value for each in controls_of(panel)[0].options]:
        await choose(club, panel, name)
        for menu in filter(lambda each: hasattr(each, "options"), controls_of(panel)):
            labels = [each.label for each in menu.options]
            assert len(set(labels)) == len(labels)
            assert not re.search("[_`→]|true|false", " ".join([*labels, menu.placeholder]))
