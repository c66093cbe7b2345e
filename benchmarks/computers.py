"""Seeded games between the computer players, and the time that they take to choose."""

from random import Random
from statistics import fmean
from time import process_time

from bot.game.options import Options
from bot.game.seats import Level
from bot.opponents import choose, perfect_turns
from bot.opponents.one_partner import leads
from bot.opponents.tactics import best_shares
from tests.opponents.table import computer, eager, moments, played
from tests.playing import dealt

GAMES = 250
SOLO_GAMES = 50
LADDER = [(Level.NORMAL, Level.EASY), (Level.HARD, Level.NORMAL), (Level.PERFECT, Level.HARD)]

# The deepest searches, the largest table of leads and the most cards.
HARD_TO_THINK_ABOUT = [
    {},
    {"pack": "pinochle"},
    {"pack": "pictures", "pairs": 40, "jokers": True},
    {"decks": 4, "jokers": True},
    {"decks": 4, "jokers": True, "matching": "zebra"},
]


def duel(player, rival, **options):
    """The shares of games that `player` wins and loses. The two take turns to move first."""
    won = lost = 0
    for seed in range(GAMES):
        seat = seed % 2
        players = [rival, player] if seat else [player, rival]
        winners = played(dealt(seed=seed, **options), players, Random(seed)).winners
        won += winners == (seat,)
        lost += seat not in winners
    return won / GAMES, lost / GAMES


def turns_alone(level, games, **options):
    ends = (played(dealt(1, s, **options), [computer(level)], Random(s)) for s in range(games))
    return [end.seats[0].total.turns for end in ends]


def cold_millis(level, memory, view):
    best_shares.cache_clear()
    leads.cache_clear()
    start = process_time()
    choose(level, memory, view, Random(0))
    return 1000 * (process_time() - start)


def slowest_choice():
    """The slowest are timed again, lest a pause for garbage collection be blamed on them."""
    cases = [
        (level, memory, game.view())
        for options in HARD_TO_THINK_ABOUT
        for level, seats in [(Level.HARD, 2), (Level.PERFECT, 2), (Level.PERFECT, 12)]
        for seed in range(2)
        for game, memory in moments(
            dealt(seats, seed, **options), [computer(level)] * seats, Random(seed)
        )
        if game.lying
    ]
    slowest = sorted(cases, key=lambda case: cold_millis(*case))[-30:]
    return max(min(cold_millis(*case) for _ in range(3)) for case in slowest)


def rows():
    for level, below in LADDER:
        won, lost = duel(computer(level), computer(below))
        figure = f"wins {won:.0%}, loses {lost:.0%}"
        yield f"`{level}` against `{below}`", figure, "wins 65%", won >= 0.65
    for matching in "rank", "colour":
        won, lost = duel(computer(Level.PERFECT), eager, matching=matching)
        name = f"`perfect` against perfect memory that always turns new cards, by {matching}"
        yield name, f"wins {won:.0%}, loses {lost:.0%}", "wins over 50%", won > 0.5

    exact = perfect_turns(Options().changed({"matching": "colour"}))
    yield "Mean turns for 26 pairs, computed", f"{exact:.2f}", "41.44", round(exact, 2) == 41.44
    turns = turns_alone(Level.PERFECT, GAMES, matching="colour")
    mean = fmean(turns)
    yield "Mean turns for 26 pairs, played", f"{mean:.2f}", "41.44 ± 0.15", abs(mean - 41.44) < 0.15
    yield "Most turns for 26 pairs, played", max(turns), "at most 51", max(turns) <= 51

    millis = slowest_choice()
    yield "Slowest choice, nothing cached", f"{millis:.1f} ms of CPU", "under 5 ms", millis < 5


def main():
    print(f"| Computer players, {GAMES} games a row | Figure | Target | Met |\n|---|---|---|---|")
    for name, figure, target, met in rows():
        print(f"| {name} | {figure} | {target} | {'yes' if met else 'no'} |", flush=True)
    levels = Level.EASY, Level.NORMAL, Level.HARD, Level.PERFECT
    means = (f"`{level}` {fmean(turns_alone(level, SOLO_GAMES)):.0f}" for level in levels)
    print(f"\nMean turns alone, over {SOLO_GAMES} classic games: {', '.join(means)}.")


if __name__ == "__main__":
    main()
