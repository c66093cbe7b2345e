"""A page of a leaderboard, with one short line for each player."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from typing import assert_never

from babel.dates import format_skeleton

from bot.game.powers import Act
from bot.standings.rules.totals import FEWEST_CHANCES, PROVISIONAL_GAMES, Ranking, Totals
from bot.standings.store.leaderboards import Entry, Page
from bot.standings.store.rankings import AnyRanking, Competition
from bot.standings.store.seasons import Season
from bot.standings.store.totals import ALL_TIME, is_month
from bot.standings.text import figures
from bot.text.acts import act_lines
from bot.text.catalogue import Words
from bot.text.figures import DOT, listed, place_mark, small
from bot.text.names import distinct_names
from bot.text.timezones import timezone_name


def leaderboard_text(
    words: Words,
    page: Page,
    *,
    season: Season | None = None,
    timezone: str = "UTC",
    ended: bool = False,
    ambiguous: Collection[int] = (),
    removals: Sequence[Act] = (),
) -> str:
    """The whole message.

    `season` is given for a closed one, and `ended` is true for any past period. `ambiguous` has
    the ids of those whose name another player also has. `removals` are the open season's.
    """
    _, ranking, period = page.listing
    people = {entry.user_id: entry.person for entry in [*page.entries, page.own] if entry}
    people |= season.champions if season else {}
    names = dict(zip(people, distinct_names([*people.values()], ambiguous), strict=True))

    heading = f"### {words(f'leaderboard.title.{ranking}')}{DOT}{period_name(words, period)}"
    lines = [heading + (f"{DOT}`{timezone_name(timezone)}`" if is_month(period) else "")]
    if season and (season.champions or season.forgotten):
        winners = [names[user_id] for user_id in season.champions]
        winners += [words("name.anonymous")] * season.forgotten
        champions = listed(words, winners)
        lines.append(words("leaderboard.champions", count=len(winners), names=champions))
    lines += [_line(words, page, entry, names) for entry in page.entries]
    if not page.entries:
        lines.append(words("leaderboard.ended_empty" if ended else "leaderboard.empty"))
    if season and not all(entry.place for entry in page.entries):
        lines.append(small(words("season.passed_over")))
    lines += _footer(words, page, names, ended)
    lines += season_lines(words, season) if season else act_lines(words, removals)
    return "\n".join(lines)


def season_lines(words: Words, season: Season) -> list[str]:
    """Which board decided a season, and what admins did to it."""
    board = words(f"leaderboard.title.{season.ranking}")
    return [small(words("season.decided_by", board=board)), *act_lines(words, season.acts)]


def period_name(words: Words, period: str) -> str:
    if period == ALL_TIME:
        return words("leaderboard.all_time")
    if is_month(period):
        return format_skeleton("yMMMM", date.fromisoformat(f"{period}-01"), locale=words.language)
    return words("leaderboard.season", season=period)


def entry_figure(words: Words, ranking: AnyRanking, entry: Entry) -> str:
    """The figure that a leaderboard shows for one player."""
    if isinstance(ranking, Competition):
        points = figures.competition_points(words, ranking, entry.score or 0)
        return f"{points}{DOT}🔥 {entry.streak}" if entry.streak else points
    return _game_figure(words, ranking, entry.totals)


def _footer(words: Words, page: Page, names: Mapping[int, str], ended: bool) -> Iterator[str]:
    ranking, own = page.listing.ranking, page.own
    if own and own.place:
        if own not in page.entries:
            yield "⋯"
            yield _line(words, page, own, names)
    elif not ended:
        how = words(f"leaderboard.how.{ranking}", chances=FEWEST_CHANCES)
        if own and ranking is Ranking.RECALL:
            how += " " + words(
                "leaderboard.chances", name=names[own.user_id], count=own.totals.chances
            )
        yield small(how) if page.entries else how
    if any(_provisional(ranking, entry) for entry in [*page.entries, own] if entry and entry.place):
        yield small(words("figure.provisional", games=PROVISIONAL_GAMES))
    if page.paging.pages > 1:
        yield small(words("leaderboard.page", page=page.paging.number, pages=page.paging.pages))


def _line(words: Words, page: Page, entry: Entry, names: Mapping[int, str]) -> str:
    ranking = page.listing.ranking
    placed = entry.place and not _provisional(ranking, entry)
    mark = place_mark(entry.place, medal=bool(entry.score)) if entry.place and placed else "` –`"
    line = f"{mark} **{names[entry.user_id]}**{DOT}{entry_figure(words, ranking, entry)}"
    return f"{line} 👈" if entry == page.own else line


def _provisional(ranking: AnyRanking, entry: Entry) -> bool:
    return ranking is Ranking.RATING and entry.totals.skill.provisional


def _game_figure(words: Words, ranking: Ranking, totals: Totals) -> str:
    match ranking:
        case Ranking.POINTS:
            return words("figure.points", count=totals.points)
        case Ranking.WINS:
            return figures.wins(words, totals)
        case Ranking.RATING:
            return figures.rating(totals.skill.rating, totals.skill.provisional)
        case Ranking.RECALL:
            return figures.recall(words, totals)
        case Ranking.SOLO:
            assert totals.solo
            return figures.solo_score(words, totals.solo)
    assert_never(ranking)
