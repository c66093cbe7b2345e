"""Formats wins, ratings, recall and solo scores."""

from bot.standings.rules.counting import Solo
from bot.standings.rules.totals import Totals
from bot.standings.store.rankings import PARTY_WIN, Competition
from bot.text.catalogue import Words
from bot.text.figures import DOT, clock, tenths


def solo_score(words: Words, solo: Solo) -> str:
    return words("figure.solo", count=solo.turns, time=clock(words, solo.millis))


def wins(words: Words, totals: Totals) -> str:
    text = words("figure.wins", count=totals.wins)
    return words("figure.shared_wins", wins=text, count=totals.shared) if totals.shared else text


def recall(words: Words, totals: Totals) -> str:
    percent = tenths(words, totals.recall / 10, "0.#")
    return words("figure.recall", percent=percent, recalled=totals.recalled, chances=totals.chances)


def rating(value: int, provisional: bool) -> str:
    return f"{value}?" if provisional else str(value)


def competition_points(words: Words, competition: Competition, score: int) -> str:
    if competition is Competition.PARTY and score >= PARTY_WIN:
        won, points = divmod(score, PARTY_WIN)
        return words("figure.wins", count=won) + DOT + words("figure.points", count=points)
    whole, rest = divmod(score, competition.parts)
    if rest == 0:
        return words("figure.points", count=whole)
    return words("figure.decimal_points", points=tenths(words, score / competition.parts, "0.##"))
