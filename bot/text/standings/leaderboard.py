"""A page of a leaderboard, with one short line for each player."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import assert_never

from babel.dates import format_skeleton

from bot.game.totals import FEWEST_CHANCES, PROVISIONAL_GAMES, Ranking, Totals
from bot.store.leaderboards import Entry, Page
from bot.store.rankings import AnyRanking, Competition
from bot.store.seasons import Season
from bot.store.totals import ALL_TIME, is_month
from bot.text.catalogue import Words
from bot.text.names import plain
from bot.text.standings import figures
from bot.text.standings.figures import DOT, small
from bot.text.timezones import timezone_name


def leaderboard_text(
    words: Words,
    page: Page,
    champions: Sequence[str],
    *,
    season: Season | None = None,
    timezone: str = "UTC",
    ended: bool = False,
) -> str:
    """`champions` and `season` are given for a closed season. `ended` is for any past period."""
    _, ranking, period = page.listing
    heading = f"### {words(f'leaderboard.title.{ranking}')}{DOT}{period_name(words, period)}"
    lines = [heading + (f"{DOT}`{timezone_name(timezone)}`" if is_month(period) else "")]
    names = [plain(name) for name in champions]
    if season and season.forgotten:
        names += [words("name.anonymous")] * season.forgotten
        page = _below_forgotten(page, season) if ranking is season.ranking else page
    if names:
        listed = figures.listed(words, names)
        lines.append(words("leaderboard.champions", count=len(names), names=listed))
    lines += [_line(words, ranking, entry, entry == page.own) for entry in page.entries]
    if not page.entries:
        lines.append(words("leaderboard.ended_empty" if ended else "leaderboard.empty"))
    return "\n".join([*lines, *_footer(words, page, ended)])


def period_name(words: Words, period: str) -> str:
    if period == ALL_TIME:
        return words("leaderboard.all_time")
    if is_month(period):
        return format_skeleton("yMMMM", date.fromisoformat(f"{period}-01"), locale=words.language)
    return words("leaderboard.season", season=period)


def entry_figure(words: Words, ranking: AnyRanking, entry: Entry) -> str:
    """The figure that a leaderboard shows for one player."""
    if isinstance(ranking, Competition):
        return figures.competition_points(words, ranking, entry.score or 0)
    return _game_figure(words, ranking, entry.totals)


def _below_forgotten(page: Page, season: Season) -> Page:
    """Keeps the places of forgotten champions empty, so that nobody moves up into them."""

    def moved(entry: Entry) -> Entry:
        if entry.place is None or entry.user_id in season.champions:
            return entry
        return entry._replace(place=entry.place + season.forgotten)

    return replace(page, entries=[*map(moved, page.entries)], own=page.own and moved(page.own))


def _footer(words: Words, page: Page, ended: bool) -> Iterator[str]:
    ranking, own = page.listing.ranking, page.own
    if own and own.place:
        if own not in page.entries:
            yield "⋯"
            yield _line(words, ranking, own, own=True)
    elif not ended:
        how = words(f"leaderboard.how.{ranking}", chances=FEWEST_CHANCES)
        if own and ranking is Ranking.RECALL:
            how += " " + words(
                "leaderboard.chances", name=plain(own.name), count=own.totals.chances
            )
        yield small(how) if page.entries else how
    if any(_provisional(ranking, entry) for entry in [*page.entries, own] if entry and entry.place):
        yield small(words("figure.provisional", games=PROVISIONAL_GAMES))
    if page.pages > 1:
        yield small(words("leaderboard.page", page=page.number, pages=page.pages))


def _line(words: Words, ranking: AnyRanking, entry: Entry, own: bool) -> str:
    placed = entry.place and not _provisional(ranking, entry)
    mark = figures.place_mark(entry.place) if entry.place and placed else "` –`"
    line = f"{mark} **{plain(entry.name)}**{DOT}{entry_figure(words, ranking, entry)}"
    return f"{line} 👈" if own else line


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
