"""Playing a private board of a word list, which shows its words in its text."""

import re

from tests.club import controls_of


async def play_words(racer, pairs, *, miss=False, by_a_new_card=False):
    """Knows the list, and never misses a pair, except for one if `miss`. Returns that pair."""
    pair_of = {_first_word(side): pair for pair in pairs for side in pair}
    lying = [each.custom_id.rpartition(":")[2] for each in controls_of(racer.message)[:-1]]
    known, missed = {}, None

    async def turn(label):
        await racer.tap(label)
        if racer.playing:
            known[label] = pair_of[_first_word(racer.text.rpartition(f"**{label}** ")[2])]
        return label

    def partner(label):
        return next((each for each in known if each != label and known[each] == known[label]), None)

    def new():
        return next(label for label in lying if label not in known)

    while racer.playing:
        first = await turn(next(filter(partner, known), None) or new())
        if miss and not missed and partner(first):
            missed = known[first]
            wrong = [each for each in lying if each not in (first, partner(first))]
            await turn(wrong[-1] if by_a_new_card else wrong[0])
            continue
        second = await turn(partner(first) or new())
        if racer.playing and known[first] == known[second]:
            lying = [label for label in lying if label not in (first, second)]
            del known[first], known[second]
    return missed


def _first_word(text):
    return re.search(r"\w+", text)[0]
