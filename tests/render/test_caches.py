from bot.render.cache import ByteCache
from bot.render.show import REBUSES
from bot.render.sprites import SPRITES
from bot.render.table_picture import draw_board, paint, scale_of
from bot.store.puzzles import puzzles
from tests.playing import dealt, match, miss
from tests.render.tables import VARIATIONS


def test_the_least_recently_used_goes_first():
    cache, made = ByteCache(10, len), []

    @cache
    def repeat(letter, times):
        made.append(letter)
        return letter * times

    for letter in "abacab":
        assert repeat(letter, 4) == letter * 4
    assert (made, cache.held) == (list("abcb"), 8)
    assert repeat("z", 11) == "z" * 11
    assert cache.held <= 10


def test_functions_that_share_a_cache_keep_their_own_answers():
    cache = ByteCache(100, len)
    assert (cache(str.upper)("Ab"), cache(str.lower)("Ab")) == ("AB", "ab")


def test_a_mix_of_tables_fits_and_nothing_is_drawn_twice():
    games = [dealt(seed=seed, **options) for options in VARIATIONS for seed in range(6)]
    views = [view for game in games for view in (miss(game).view(), match(match(game)).view())]

    def newly_drawn():
        before = SPRITES.misses
        for view in views:
            paint(view, scale_of(view.spread))
        return SPRITES.misses - before

    newly_drawn()
    assert newly_drawn() == 0
    assert 0 < SPRITES.held <= SPRITES.limit


def test_boards_are_the_same_when_the_caches_overflow(monkeypatch):
    games = [dealt(pack="mini", mode="show", puzzle=puzzle) for puzzle in puzzles()[20:24]]
    views = [match(game).view().settled() for game in games]
    for cache in SPRITES, REBUSES:
        monkeypatch.setattr(cache, "limit", 30_000)
    cramped = [draw_board(view) for view in views]
    assert 0 < REBUSES.held <= 30_000
    assert 0 < SPRITES.held <= 30_000
    monkeypatch.undo()
    assert cramped == [draw_board(view) for view in views]
