"""What a word list remembers about each member."""

import csv
import io
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.actions import Flip
from bot.game.dealing import shuffled
from bot.game.options import Options
from bot.game.rules import apply
from bot.game.seats import Person
from bot.game.server_packs import OwnPairs
from bot.game.state import Game
from bot.game.word_pairs import missed_first, pair_key
from bot.records import export, forgetting
from bot.store import games, packs, pair_history
from bot.store.paging import Paging
from bot.tables.server_packs import ServerPacks
from bot.text.catalogue import LANGUAGES, Words
from bot.text.word_lists import list_page
from tests.club import text_of
from tests.packs.lists import SPANISH, add, admin, press, remove, upload

OPTIONS = Options().changed({"pack": "spanish", "pairs": 4})
BACK_OF = dict(SPANISH)
FRONTS = list(BACK_OF)


class Learner:
    """Plays boards of chosen pairs alone, and saves each move as a table does."""

    games = 0

    def __init__(self, club, member):
        self.db, self.guild_id, self.member = club.env.bot.services.db, club.guild.id, member
        self.packs, self.now = ServerPacks(self.db, lambda _: []), 0

    async def play(self, fronts, *turns):
        """Each turn is two texts. With no turns, every pair is taken at once."""
        own = OwnPairs.of_words((front, BACK_OF[front]) for front in fronts)
        deal = shuffled(OPTIONS, Random(0), own=own)
        game = apply(Game.seated(OPTIONS, (Person(self.member.id, "Name"),), 0), deal)
        Learner.games += 1
        async with self.db.transaction() as tx:
            await games.add(tx, Learner.games, self.guild_id, game, self.now)
        labels = {
            card.text: spot.label for card, spot in zip(deal.cards, deal.spread.spots, strict=True)
        }
        for turn in turns or [f"{front} {BACK_OF[front]}" for front in fronts]:
            for text in turn.split():
                flip, self.now = Flip(0, (labels[text],)), self.now + 1
                before, game = game, apply(game, flip)
                await games.append(
                    self.db, Learner.games, self.guild_id, before, flip, game, self.now, no_result
                )

    async def miss(self, front):
        """Misses one pair, and leaves the board unfinished."""
        a, b, c = [each for each in FRONTS if each != front][:3]
        await self.play([front, a, b, c], f"{BACK_OF[front]} {a}", f"{front} {b}")

    async def progress(self):
        return await self.packs.progress(self.guild_id, self.member.id, "spanish")

    async def dealt(self, seed=0):
        deal = await self.packs.shuffled(
            self.guild_id, OPTIONS, Random(seed), member=self.member.id
        )
        return {card.text for card in deal.cards} & {*FRONTS}


async def no_result(*_):
    pass


@pytest.fixture
async def ada(club):
    await add(club)
    return Learner(club, club.ada)


async def test_a_pair_is_missed_only_if_its_partner_had_been_seen(ada):
    await ada.play(FRONTS[:4], "dog cat", "house perro")
    assert await ada.progress() == (14, 0, 0)
    await ada.play(FRONTS[:4], "dog cat", "perro house", "dog perro", "gato cat")
    assert await ada.progress() == (14, 2, 1)
    await ada.play(FRONTS[:4])
    assert await ada.progress() == (14, 4, 0)


async def test_practice_deals_the_missed_then_the_new_then_the_oldest(ada):
    for start in (4, 0, 8):
        await ada.play(FRONTS[start : start + 4])
    await ada.miss("red")
    for seed in range(5):
        assert await ada.dealt(seed) == {"red", "night", "hand", "bread"}


async def test_a_table_counts_for_the_player_whose_turn_it_was(club, ada):
    await club.deal(pack="spanish", pairs=4)
    mover = club.mover()
    for label in club.pair():
        await club.tap(label, mover)
    met = {each: (await Learner(club, each).progress()).met for each in (club.ada, club.bo)}
    assert met == {club.ada: 0, club.bo: 0} | {mover: 1}


async def test_editing_a_list_keeps_the_history_of_its_other_pairs(club, ada):
    await ada.play(FRONTS[:4])
    await ada.miss("cat")
    edited = [("Gato", "Cat"), ("hound", "can"), *SPANISH[2:6]]
    await press(club, await upload(club, pairs=edited), "Replace")
    assert await ada.progress() == (6, 3, 1)
    assert club.sql("SELECT count(*) FROM met_pairs") == [(3,)]
    assert "progress of 1 member goes" in text_of(await admin(club, "remove-pack"))
    await remove(club)
    await ada.play(FRONTS[:4])
    assert await ada.progress() is None
    assert club.sql("SELECT * FROM met_pairs") == club.sql("SELECT * FROM pack_players") == []


async def correct(club, old, new):
    pairs = [tuple(new if side == old else side for side in pair) for pair in await listed(club)]
    await add(club, pairs=pairs)


async def listed(club):
    return (await packs.find(club.env.bot.services.db, club.guild.id, "spanish")).pairs


@pytest.mark.parametrize("spellings", [["gata"], ["gata", "gatto"], ["gata", "gato"]])
async def test_a_corrected_pair_keeps_its_history_and_an_older_deal_counts(club, ada, spellings):
    await ada.miss("cat")
    for old, new in pairwise(["gato", *spellings]):
        await correct(club, old, new)
    for member in (club.bo, club.cy):
        await Learner(club, member).miss("cat")  # on cards that still have `gato`
    assert await ada.progress() == (14, 1, 1)
    assert f"- cat ↔ {spellings[-1]} · **3**" in text_of(await admin(club, "pack"))
    assert club.sql("SELECT count(*) FROM met_pairs") == [(3,)]
    dealt = OwnPairs.of_words([("gato", "cat")]).pairs[0]
    [played] = await ada.packs.played_pairs(ada.guild_id, "spanish", dealt, "ab")
    assert played.sides == ("cat", spellings[-1])


async def test_the_answers_of_many_members_count_for_a_corrected_pair(club, ada):
    await ada.play(FRONTS[4:8])
    await correct(club, "gato", "gata")
    missed = {club.ada.id: True, 404: True}  # the second is no member
    async with ada.db.transaction() as tx:
        await pair_history.record_answers(
            tx, ada.guild_id, "spanish", SPANISH[1], missed, (9, 1), 9
        )
    assert await ada.progress() == (14, 5, 1)
    assert len(club.sql("SELECT * FROM pack_players")) == 1


async def test_a_dropped_pair_of_an_older_deal_is_not_recorded(club, ada):
    await add(club, pairs=SPANISH[1:], label="Replace")
    await ada.play(FRONTS[:4])
    assert club.sql("SELECT count(*) FROM met_pairs") == [(3,)]


async def test_a_side_that_several_new_pairs_share_is_no_correction(club, ada):
    shown = await upload(club, pairs=[("dog", "can"), ("dog", "chucho"), *SPANISH[1:]])
    assert "drops 1 pair" in text_of(shown) and "corrects" not in text_of(shown)


@pytest.mark.parametrize("removed", [True, False])
async def test_the_history_follows_the_list_after_a_kill(club, ada, monkeypatch, removed):
    await ada.miss("cat")
    for cog in ("add", "remove"):  # the bot gets no further than the first commit
        monkeypatch.setattr(f"cogs.packs.{cog}.run_due_jobs", lambda _: None)
    await (remove(club) if removed else correct(club, "gato", "gata"))
    assert club.sql("SELECT pair FROM met_pairs") == [(pair_key(("cat", "gato")),)]
    await club.restart()
    kept = [] if removed else [(pair_key(("cat", "gata")),)]
    assert club.sql("SELECT pair FROM met_pairs") == kept


async def test_the_most_missed_pairs_appear_once_three_have_played(club, ada):
    for front in FRONTS[4:11]:
        await ada.miss(front)
    for _ in range(3):
        await Learner(club, club.bo).miss("door")
    assert "once three members" in text_of(await admin(club, "pack"))
    await Learner(club, club.cy).play(FRONTS[:4])
    missed = text_of(await admin(club, "pack")).partition("\n\n**Pairs")[0].splitlines()[3:]
    assert missed[:2] == ["- door ↔ puerta · **2**", "- bread ↔ pan · **1**"]
    assert len(missed) == 5


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("side", ["*" * 200, "א." * 100, f"<a:{'e' * 32}:{'9' * 20}>"])
def test_the_longest_page_fits_in_a_message(language, side):
    pairs = ((side, side),) * 5000
    page = list_page(Words(language), "n" * 32, pairs, Paging(1, 500), [(pairs[0], 10**5)] * 5)
    assert len(page) <= 2000


async def test_the_export_has_counts_and_forgetting_leaves_nothing(club, ada):
    await ada.play(FRONTS[:4])
    await ada.miss("red")
    [sheet] = [each for each in export.sheets() if each.name == "word-lists"]
    [file] = [each async for each in export.csv_files(ada.db, ada.guild_id, 10_000, sheet)]
    _, row = csv.reader(io.StringIO(file.decode("utf-8-sig")))
    assert row == ["Name", f"'{club.ada.id}", "spanish", "5"]
    await forgetting.forget(ada.db, ada.guild_id, club.ada.id)
    assert club.sql("SELECT * FROM met_pairs") == club.sql("SELECT * FROM pack_players") == []


async def test_a_result_has_the_missed_pairs_first_and_each_front_first(ada):
    cards = OwnPairs.of_words(SPANISH[:2]).pairs
    order = [cards[0][1], cards[1][1], cards[1][0], cards[0][0]]  # perro, gato, cat, dog
    played = await ada.packs.played_pairs(ada.guild_id, "spanish", order, "abcdcbad")
    assert played == [(("cat", "gato"), True), (("dog", "perro"), False)]


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.randoms(use_true_random=False))
def test_a_result_and_the_history_agree_on_what_was_missed(rng):
    deal = shuffled(OPTIONS, rng, own=OwnPairs.of_words([*SPANISH[:3], ("taxi", "taxi")]))
    game = apply(Game.seated(OPTIONS, (Person(1, "A"),), 0), replace(deal, in_order=True))
    spots, missed = [], set()
    while game.lying and len(spots) < 40:
        for index in rng.sample(game.lying, 2):
            spots.append(deal.spread.spots[index].label)
            before, game = game, apply(game, Flip(0, (spots[-1],)))
            if (turn := pair_history.turn_of(before, game)) and turn.pair.missed:
                missed.add(pair_key(turn.pair.sides))
    assert missed == {pair_key(sides) for sides, was in missed_first(deal.cards, spots) if was}
