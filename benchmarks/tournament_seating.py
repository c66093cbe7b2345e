"""How often the strongest player wins a tournament, with Pelman's seating and with random seating.

The computer levels play whole games of the default preset, at tables of 4. One player has perfect
memory, and the others are `hard`, `normal` and `easy` in turn. A shared first place counts as a
share of a win. Both ways of seating get the same seeds.
"""

import argparse
from collections import Counter
from itertools import combinations, cycle, islice
from random import Random
from statistics import fmean, stdev

from bot.game.presets import PRESETS
from bot.game.seats import Level
from bot.tournaments.rules.scoring import standings, table_results
from bot.tournaments.rules.seating import seat_by_score
from tests.opponents.table import computer, played
from tests.playing import dealt

SEATS = 4
ROUNDS = 3
STRONGEST = 0


def at_random(players, seats, _earlier, rng, _later_rounds):
    return seat_by_score(players, seats, [], rng)


def play_table(table, levels, rng):
    table = rng.sample(table, len(table))  # the first of them moves first
    game = dealt(len(table), rng.getrandbits(32), **PRESETS["quick"])
    game = played(game, [computer(levels[player]) for player in table], rng)
    return {p: result.score for p, result in zip(table, table_results(game.seats), strict=True)}


def play_tournament(people, seat, seed):
    """The strongest player's share of the win, and how many meetings were repeats."""
    rng, players, tables = Random(seed), range(people), []
    levels = [Level.PERFECT, *islice(cycle([Level.HARD, Level.NORMAL, Level.EASY]), people - 1)]
    for later_rounds in reversed(range(ROUNDS)):
        seating = seat(players, SEATS, tables, rng, later_rounds)
        tables += [play_table(table, levels, rng) for table in seating]
    winners = [each.player for each in standings(players, tables, {}) if each.place == 1]
    meetings = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    return (STRONGEST in winners) / len(winners), sum(meetings.values()) - len(meetings)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=16)
    parser.add_argument("--tournaments", type=int, default=400)
    arguments = parser.parse_args()
    people, count = arguments.people, arguments.tournaments

    title = f"{count} tournaments of {people} computers, {ROUNDS} rounds"
    print(f"| {title} | The strongest wins | Repeated meetings |\n|---|---|---|")
    for name, seat in ("Seated by score", seat_by_score), ("Seated at random", at_random):
        wins, repeats = zip(*(play_tournament(people, seat, s) for s in range(count)), strict=True)
        share = f"{fmean(wins):.0%} ± {stdev(wins) / count**0.5:.0%}"
        print(f"| {name} | {share} | {fmean(repeats):.1f} |", flush=True)
    print(f"\n± is one standard error. By chance alone, a player would win {1 / people:.0%}.")


if __name__ == "__main__":
    main()
