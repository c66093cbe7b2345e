"""The places in a race or a daily deal, one short line for each player."""

from collections.abc import Iterator, Sequence

from babel.dates import format_skeleton

from bot.races.store.records import Attempt, Race
from bot.races.store.standings import PlacedAttempt, Standings
from bot.text.catalogue import Words
from bot.text.figures import DOT, place_mark, small
from bot.text.names import names_by_key

_BAR_LENGTH = 6


def title(words: Words, race: Race) -> str:
    if race.day is None:
        return words("race.title")
    return words("daily.title", date=format_skeleton("MMMd", race.day, locale=words.language))


def names_of(words: Words, attempts: Sequence[Attempt]) -> dict[int, str]:
    """By the attempt's id. No two members' names look the same."""
    return names_by_key(words, {attempt.id: attempt.person for attempt in attempts})


def score(words: Words, turns: int, par: int) -> str:
    over = f"+{turns - par}" if turns > par else words("race.at_par")
    return f"{words('race.turns', count=turns)} ({over})"


def standings_text(words: Words, standings: Standings) -> str:
    """A page by itself, for one player."""
    lines = [f"### {title(words, standings.race)}", *place_lines(words, standings)]
    facts = list(totals(words, standings))
    if standings.paging.pages > 1:
        facts.append(
            words("leaderboard.page", page=standings.paging.number, pages=standings.paging.pages)
        )
    return "\n".join([*lines, small(*facts)])


def place_lines(words: Words, standings: Standings) -> Iterator[str]:
    """The page's lines, and then the reader's own line if it is on another page."""
    shown, own = list(standings.entries), standings.own
    if not shown:
        yield words("race.nobody_finished" if standings.players else "race.nobody_played")
    if own and all(attempt.id != own.attempt.id for _, attempt in shown):
        shown.append(own)
    names = names_of(words, [attempt for _, attempt in shown])
    for standing in shown:
        yield _line(words, standings, standing, names[standing.attempt.id])


def totals(words: Words, standings: Standings) -> Iterator[str]:
    if standings.race.ended:
        yield words("race.par", par=standings.race.par)
    yield words("race.players", count=standings.players)
    if standings.finishers < standings.players:
        yield words("race.finishers", count=standings.finishers)


def _line(words: Words, standings: Standings, standing: PlacedAttempt, name: str) -> str:
    race, (place, attempt), own = standings.race, standing, standings.own
    mark = place_mark(place) if attempt.finish else f"`{place:>2}`"
    parts = [f"{mark} **{name}**"]
    if attempt.finish is None:
        parts.append(_progress(attempt.pairs, race.options.pairs))
    elif race.ended or (own and own.attempt.finish):
        parts.append(score(words, attempt.finish.turns, race.par))
    else:  # par depends on cards that the reader has not turned
        parts.append(words("race.turns", count=attempt.finish.turns))
    if attempt.finish and race.day is None:
        minutes, seconds = divmod(round(attempt.finish.at - race.started_at), 60)
        parts.append(f"{minutes}:{seconds:02}")
    return DOT.join(parts) + (" 👈" if own and own.attempt.id == attempt.id else "")


def _progress(taken: int, pairs: int) -> str:
    filled = _BAR_LENGTH * taken // pairs
    return f"{'▰' * filled}{'▱' * (_BAR_LENGTH - filled)} {taken}/{pairs}"
