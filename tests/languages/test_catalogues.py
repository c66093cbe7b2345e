import discord
import pytest

from bot.text.catalogue import ENGLISH, LANGUAGES, Words, language_of
from tests.languages.proofreading import faults, sources


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_catalogues_have_no_fault(language):
    assert sources(language).keys() == sources(ENGLISH).keys()
    found = faults(language, sources(language))
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('msgid "card.joker"\nmsgstr "joker"', "", "card.joker: missing"),
        ('"card.joker"', '"card.jester"', "card.jester: not an English key"),
        ('"card.joker"', '"rank.ace"', "rank.ace: given twice"),
        ('"card.joker"', '"button.join"', "button.join: given twice"),
        ('"joker"', '""', "card.joker: empty or fuzzy"),
        ('msgid "card.joker"', '#, fuzzy\nmsgid "card.joker"', "card.joker: empty or fuzzy"),
        ("{rank} of", "{rang} of", "card.suited: wrong placeholders"),
        ("{rank} of", "of", "card.suited: wrong placeholders"),
        ("{rank} of", "{rank} } of", "card.suited: broken braces"),
        ("{count} turns", "turns", "board.turns: wrong placeholders"),
        ('msgstr[1] "{count} turns"', "", "board.turns: wrong number of plural forms"),
        ('"{count} turns"', '"{count} turns"\nmsgstr[2] "more"', "board.po: unreadable"),
        ('msgstr "joker"', 'msgid_plural "x"\nmsgstr[0] "joker"', "card.joker: plural in only"),
        ("(n != 1)", "(n > 1)", "board.po: Plural-Forms disagrees with CLDR"),
        ("nplurals=2", "nplurals=3", "board.po: wrong nplurals"),
        ("Language: en", "Language: de", "board.po: wrong Language header"),
        ("`/pelman flip`, or", "`/pelman turn`, or", "flip.by_mention: changed text in backticks"),
        ("Turn one or two cards", "As `/pelman flip`", "command.flip: a command in backticks"),
        ("**{player}** to move", "{player} to move", "board.to_move: changed Markdown or emoji"),
        ("🎉 ", "", "news.solved: changed Markdown or emoji"),
        ('"More"', '"Menu"', "news.voted: does not name the button"),
        ('"Rules"', f'"{"x" * 81}"', "button.rules: longer than 80"),
        ('"Solve the rebus"', f'"{"x" * 46}"', "solve.title: longer than 45"),
        ('"Match the rank"', f'"{"x" * 101}"', "matching.rank: longer than 100"),
        ('"Turn one or two cards"', f'"{"x" * 101}"', "command.flip: longer than 100"),
        ("Now: {value}", "x" * 140 + "{value}", "options.now: longer than 150"),
        ("An animation of", "x" * 1000, "replay.description: longer than 1024"),
        ("Tap one more.", "x" * 2001, "prompt.second_card: longer than 2000"),
    ],
    ids=lambda text: text[:24],
)
def test_a_planted_fault_is_found(old, new, fault):
    texts = {name: text.replace(old, new) for name, text in sources(ENGLISH).items()}
    assert any(found.startswith(fault) for found in faults(ENGLISH, texts))


def test_each_language_answers_to_discords_locales_for_it():
    spoken = {locale.value: language_of(locale.value) for locale in discord.Locale}
    assert set(spoken.values()) == set(LANGUAGES)
    assert spoken["es-ES"] == spoken["es-419"] == "es"
    assert spoken["en-GB"] == spoken["el"] == ENGLISH


def test_a_regions_own_catalogue_is_preferred(monkeypatch):
    monkeypatch.setitem(LANGUAGES, "es_419", "Español de Latinoamérica")
    assert (language_of("es-419"), language_of("es-ES")) == ("es_419", "es")


def test_a_count_chooses_its_languages_form():
    def pairs(language):
        return [Words(language)("board.pairs_left", count=count) for count in (1, 2)]

    assert pairs("de") == ["Noch 1 Paar", "Noch 2 Paare"]
    assert pairs("ja") == ["残り1ペア", "残り2ペア"]


def test_what_is_not_translated_is_said_in_english():
    assert Words("eo")("board.pairs_left", count=2) == "2 pairs left"
    with pytest.raises(KeyError, match="no message"):
        Words("de")("board.unheard_of")
