"""Every line of a board, in every language, with the longest names and words."""

import re
from random import Random

import pytest

from bot.game.dealing import shuffled
from bot.game.options import Options
from bot.game.seats import Person
from bot.game.server_packs import OwnPairs
from bot.party.rules.party import Party
from bot.party.rules.scoring import Tap, Timing
from bot.party.rules.script import write_script
from bot.party.rules.view import Phase
from bot.party.text.lines import fits
from bot.party.text.steps import board_text
from bot.text.catalogue import LANGUAGES, Words
from tests.languages.proofreading import english
from tests.party.test_rules import new_party

NAMES = [
    "Maximiliane von Wolkenstein-Mm",
    "山田太郎左衛門の孫の山田花子",
    "**@everyone** <@1>",
    "Bo",
]
LONG_SIDES = [(f"{n} das Wiedervereinigungs fest " * 3, "漢字" * 20 + str(n)) for n in range(6)]


def word_party():
    rng, own = Random(0), OwnPairs.of_words(LONG_SIDES)
    deals = [shuffled(Options().changed({"pack": "words"}), rng, own=own) for _ in range(2)]
    return Party(write_script(deals, rng))


def boards(words, party, size, rng):
    """The text of each step while so many people play, with more or less skill."""
    people = [Person(n + 1, NAMES[n % len(NAMES)]) for n in range(size)]
    skill = rng.choice((0.3, 0.6, 0.9))
    while party.ending is None:
        if party.step.phase is not Phase.QUESTION:
            party = party.next()
            yield board_text(words, party.view(), [], 0)
            continue
        yield board_text(words, party.view(hinted=True), people, 0)
        right, hint = party.step.cards[1], party.step.hint
        present = people[:-1] if party.question < 4 else people
        taps = {
            p.id: Tap(p, right if rng.random() < skill else rng.choice(hint), rng.uniform(1, 7))
            for p in present
        }
        party = party.answered(taps, Timing(4, 0).with_hint(4))
        yield board_text(words, party.view(), [], 0)


class Noting(Words):
    used = set()  # noqa: RUF012

    def __call__(self, key, /, **details):
        self.used.add(key)
        return Words.__call__(self, key, **details)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_line_wraps_and_every_wording_comes_up(language):
    rng, words, too_wide = Random(1), Noting(language), set()
    words.used.clear()
    for size in (1, 1, 2, 2, 2, 3, 3, 4, 6, 12, 40, 500):
        for party, height in ((new_party(8, 12, 12), 4), (word_party(), 5)):
            for text in boards(words, party, size, rng):
                lines = re.sub(r"<t:\d+:R>", "in 8 Sekunden", text).split("\n")
                assert len(lines) == height
                assert "@everyone" not in text
                too_wide |= {line for line in lines if not fits(line)}
    assert not too_wide
    assert {key for key in english() if key.startswith("party.headline")} <= words.used
