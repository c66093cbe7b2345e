"""The question before a season is closed, and the announcement of its champions."""

from collections.abc import Sequence
from dataclasses import replace

from bot.standings.rules.totals import Ranking
from bot.standings.store.leaderboards import Entry, Page
from bot.standings.store.seasons import Season
from bot.standings.text.leaderboard import entry_figure, leaderboard_text, season_lines
from bot.store.paging import Paging
from bot.text.catalogue import Words
from bot.text.figures import listed, small
from bot.text.names import distinct_names

# More champions than this are mentioned below the headline, which then only counts them.
MOST_IN_HEADLINE = 3


def question_text(words: Words, page: Page, leaders: Sequence[Entry]) -> str:
    """The top of the season's leaderboard, and who would be its champions."""
    _, ranking, season = page.listing
    lines = [leaderboard_text(words, replace(page, paging=Paging(1, 1)), ended=True), ""]
    if leaders:
        names = listed(words, distinct_names([leader.person for leader in leaders]))
        lines.append(words("season.question", season=season, names=names))
    else:
        lines.append(words("refused.no_champion", season=season, ranking=ranking))
    winners = {leader.user_id for leader in leaders}
    if any(each.place == 1 and each.user_id not in winners for each in page.entries):
        lines.append(small(words("season.passed_over")))
    return "\n".join(lines)


def closing_text(words: Words, season: Season, champion: Entry | None) -> str:
    """`champion` is the line of any one of the champions, who all have the same score."""
    number = season.number
    if champion is None:
        ended = words("season.no_champion", season=number, next=number + 1)
        return "\n".join([ended, *season_lines(words, season)])
    count, names = len(season.champions), _mentioned(words, season)
    figure = entry_figure(words, season.ranking, champion)
    if season.ranking is Ranking.RATING:
        figure = words("season.rating", rating=figure)
    headline = words("season.won", count=count, names=names, season=number)
    lines = [f"### {headline}", words("season.next", figure=figure, next=number + 1)]
    return "\n".join([*lines, *season_lines(words, season)])


def successors_text(words: Words, season: Season) -> str:
    """Announces who has a season's title after its champion was removed."""
    title = words("remove.title", season=season.number, names=_mentioned(words, season))
    return "\n".join([title, *season_lines(words, season)])


def title_text(words: Words, season: Season) -> str:
    """Like `successors_text`, with names in place of mentions."""
    names = listed(words, distinct_names([*season.champions.values()]))
    return words("remove.title", season=season.number, names=names)


def _mentioned(words: Words, season: Season) -> str:
    if len(season.champions) > MOST_IN_HEADLINE:
        return words("season.players", count=len(season.champions))
    return listed(words, [f"<@{user_id}>" for user_id in season.champions])
