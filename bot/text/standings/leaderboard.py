"""A page of a leaderboard, one short line to a player."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import assert_never

from babel.dates import format_skeleton

from bot.game.totals import FEWEST_CHANCES, PROVISIONAL_GAMES, Ranking, Totals
from bot.store.leaderboards import Entry, Page
from bot.store.totals import ALL_TIME
from bot.text.catalogue import Words
from bot.text.names import plain
from bot.text.standings import figures
from bot.text.standings.figures import DOT, small


def leaderboard_text(words: Words, page: Page, champions: Sequence[str]) -> str:
    """`champions` are those of the page's season, if it is closed."""
    _, ranking, period = page.listing
    lines = [f"### {words(f'leaderboard.title.{ranking}')}{DOT}{_period(words, period)}"]
    if champions:
        names = figures.listed(words, [plain(name) for name in champions])
        lines.append(words("leaderboard.champions", count=len(champions), names=names))
    lines += [_line(words, ranking, entry, entry == page.own) for entry in page.entries]
    if not page.entries:
        lines.append(words("leaderboard.empty"))
    return "\n".join([*lines, *_foot(words, page)])


def _foot(words: Words, page: Page) -> Iterator[str]:
    ranking, own = page.listing.ranking, page.own
    if own is None or own.place is None:
        how = words(f"leaderboard.how.{ranking}", chances=FEWEST_CHANCES)
        if own and ranking is Ranking.RECALL:
            how += " " + words(
                "leaderboard.chances", name=plain(own.name), count=own.totals.chances
            )
        yield small(how) if page.entries else how
    elif own not in page.entries:
        yield "⋯"
        yield _line(words, ranking, own, own=True)
    if any(_provisional(ranking, entry) for entry in [*page.entries, own] if entry and entry.place):
        yield small(words("figure.provisional", games=PROVISIONAL_GAMES))
    if page.pages > 1:
        yield small(words("leaderboard.page", page=page.number, pages=page.pages))


def _line(words: Words, ranking: Ranking, entry: Entry, own: bool) -> str:
    placed = entry.place and not _provisional(ranking, entry)
    mark = figures.place_mark(entry.place) if entry.place and placed else "` –`"
    line = f"{mark} **{plain(entry.name)}**{DOT}{_figure(words, ranking, entry.totals)}"
    return f"{line} 👈" if own else line


def _provisional(ranking: Ranking, entry: Entry) -> bool:
    return ranking is Ranking.RATING and entry.totals.skill.provisional


def _figure(words: Words, ranking: Ranking, totals: Totals) -> str:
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


def _period(words: Words, period: str) -> str:
    if period == ALL_TIME:
        return words("leaderboard.all_time")
    if period.isdigit():
        return words("leaderboard.season", season=period)
    return format_skeleton("yMMMM", date.fromisoformat(f"{period}-01"), locale=words.language)
