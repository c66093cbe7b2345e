"""The text of `/pelman stats`."""

from collections.abc import Iterator, Mapping, Sequence

from bot.game.options import Options
from bot.game.seats import Level
from bot.standings.rules.counting import Solo
from bot.standings.rules.totals import PROVISIONAL_GAMES
from bot.standings.store.careers import Career, HeadToHead
from bot.standings.text import figures
from bot.text.catalogue import Words
from bot.text.figures import DOT, place_mark

_MOST_TITLES = 10


def record_lines(words: Words, career: Career) -> Iterator[str]:
    totals, skill = career.totals, career.totals.skill
    if career.titles:
        seasons = ", ".join(map(str, career.titles[-_MOST_TITLES:]))
        seasons = f"… {seasons}" if len(career.titles) > _MOST_TITLES else seasons
        yield words("stats.titles", count=len(career.titles), seasons=seasons)
    if totals.games:
        if skill.provisional:
            games = PROVISIONAL_GAMES - skill.games
            yield words("stats.provisional", rating=skill.rating, count=games)
        else:
            yield words("stats.rating", rating=skill.rating, place=career.place)
        won, shared, lost = totals.record
        ties = [words("stats.shared", number=shared)] if shared else []
        yield DOT.join([words("stats.won", number=won), *ties, words("stats.lost", number=lost)])
    if totals.rounds:
        points = words("figure.points", count=totals.points)
        yield words("stats.points", points=points, count=totals.rounds)


def best_lines(
    words: Words,
    career: Career,
    podiums: Mapping[int, int],
    beaten: Level | None,
    solo_bests: Sequence[tuple[Options, Solo]],
) -> Iterator[str]:
    """`podiums` says how often they finished a tournament in each of the first places.

    `beaten` is the level of the strongest computer that they have beaten.
    """
    if podiums:
        medals = (f"{place_mark(place)} {times}" for place, times in podiums.items())
        yield words("stats.tournament_places", medals=DOT.join(medals))
    if beaten:
        yield words("stats.computer_beaten", level=words(f"level.{beaten}"))
    if career.totals.solo:
        yield words("stats.best_solo", score=figures.solo_score(words, career.totals.solo))
    for options, solo in solo_bests:
        pairs = words("race.pairs", count=options.rounds * options.cards // 2)
        game = f"`{options.pack}`{DOT}{pairs}"
        yield words("stats.best_solo_with", game=game, score=figures.solo_score(words, solo))


def detail_lines(words: Words, career: Career) -> Iterator[str]:
    if career.totals.chances:
        yield words("stats.recall", recall=figures.recall(words, career.totals))
    for competition, (score, results) in career.competitions.items():
        total = figures.competition_points(words, competition, score)
        yield words(f"stats.competition.{competition}", points=total, count=results)
    points, run, rating = career.bests
    if points:
        yield words("stats.best_game", count=points)
    if run:
        yield words("stats.best_run", count=run)
    if rating:
        yield words("stats.best_rating", rating=rating)


def head_to_head_text(words: Words, caller: str, name: str, record: HeadToHead) -> str:
    if not any(record):
        return words("stats.never_met", caller=caller, name=name)
    text = words(
        "stats.head_to_head", caller=caller, name=name, ahead=record.ahead, behind=record.behind
    )
    return text + DOT + words("stats.level", number=record.level) if record.level else text


def career_description(words: Words, career: Career) -> str:
    ratings = career.ratings
    return words(
        "stats.chart",
        count=len(ratings) - 1,
        first=ratings[0],
        last=ratings[-1],
        low=min(ratings),
        high=max(ratings),
    )
