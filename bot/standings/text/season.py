"""The announcement of a season's champions."""

from bot.standings.rules.totals import Ranking
from bot.standings.store.leaderboards import Entry
from bot.standings.store.seasons import Season
from bot.standings.text.leaderboard import entry_figure
from bot.text.catalogue import Words
from bot.text.figures import listed
from bot.text.names import distinct_names


def closing_text(words: Words, season: Season, champion: Entry | None) -> str:
    """`champion` is the line of any one of the champions, who all have the same score."""
    if champion is None:
        return words("season.no_champion", season=season.number, next=season.number + 1)
    figure = entry_figure(words, season.ranking, champion)
    if season.ranking is Ranking.RATING:
        figure = words("season.rating", rating=figure)
    return words(
        "season.closed",
        count=len(season.champions),
        names=_names(words, season),
        points=figure,
        season=season.number,
        next=season.number + 1,
    )


def title_text(words: Words, season: Season) -> str:
    """Says who has a season's title after a champion was removed."""
    return words("remove.title", season=season.number, names=_names(words, season))


def _names(words: Words, season: Season) -> str:
    return listed(words, distinct_names([*season.champions.values()]))
