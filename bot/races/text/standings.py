"""The places in a race or a daily deal, one short line for each player."""

from collections.abc import Iterator

from babel.dates import format_skeleton

from bot.races.rules.racing import RaceKind
from bot.races.store.records import Attempt, Race
from bot.races.store.standings import Standings
from bot.text.catalogue import Words
from bot.text.figures import DOT, minutes_and_seconds, place_mark, small
from bot.text.names import names_by_key

_BAR_LENGTH = 6


def title(words: Words, race: Race) -> str:
    if race.day:
        return words("daily.title", date=format_skeleton("MMMd", race.day, locale=words.language))
    if race.kind is RaceKind.PRACTICE:
        pack = [f"`{race.options.pack}`"] if race.options.has_server_pack else []
        return DOT.join([words("practice.title"), *pack])
    return words("duel.title" if race.duel else "race.title")


def score(words: Words, turns: int, par: int) -> str:
    over = f"+{turns - par}" if turns > par else words("race.at_par")
    return f"{words('race.turns', count=turns)} ({over})"


def standings_text(words: Words, standings: Standings, now: float) -> str:
    """A page by itself, for one player."""
    lines = [f"### {title(words, standings.race)}", *dated_place_lines(words, standings, now)]
    facts = list(totals(words, standings))
    if standings.paging.pages > 1:
        facts.append(
            words("leaderboard.page", page=standings.paging.number, pages=standings.paging.pages)
        )
    return "\n".join([*lines, small(*facts)])


def dated_place_lines(words: Words, standings: Standings, now: float) -> Iterator[str]:
    """For a message that is not kept up to date. It gives no medal that may yet be lost."""
    if not standings.race.ended:
        yield small(words("race.so_far", when=f"<t:{int(now)}:t>"))
    yield from place_lines(words, standings, medals=standings.race.ended)


def place_lines(words: Words, standings: Standings, *, medals: bool = True) -> Iterator[str]:
    """The page's lines, and then the reader's own line if it is on another page."""
    shown, own = list(standings.entries), standings.own
    if not shown:
        yield words("race.nobody_finished" if standings.players else "race.nobody_played")
    if own and all(attempt.id != own.attempt.id for _, attempt in shown):
        shown.append(own)
    names = names_by_key(words, {attempt.id: attempt.person for _, attempt in shown})
    for place, attempt in shown:
        mark = place_mark(place, medal=medals and bool(attempt.finish)) if place else "` –`"
        name = f"{mark} **{names[attempt.id]}**"
        you = " 👈" if own and own.attempt.id == attempt.id else ""
        yield DOT.join([name, *_figures(words, standings, attempt)]) + you


def totals(words: Words, standings: Standings) -> Iterator[str]:
    if standings.race.ended:
        yield words("race.par", par=standings.race.par)
    yield words("race.players", count=standings.players)
    if standings.finishers < standings.players:
        yield words("race.finishers", count=standings.finishers)


def _figures(words: Words, standings: Standings, attempt: Attempt) -> Iterator[str]:
    race, own = standings.race, standings.own
    if attempt.finish is None:
        filled = _BAR_LENGTH * attempt.pairs // race.options.pairs
        yield f"{'▰' * filled}{'▱' * (_BAR_LENGTH - filled)} {attempt.pairs}/{race.options.pairs}"
        return
    if race.ended or (own and own.attempt.finish):
        yield score(words, attempt.finish.turns, race.par)
    else:  # par depends on cards that the reader has not turned
        yield words("race.turns", count=attempt.finish.turns)
    if race.minutes:
        yield minutes_and_seconds(round(attempt.finish.seconds))
