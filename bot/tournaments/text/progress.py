"""The tournament's public message, during the sign-up and the rounds."""

from collections.abc import Iterator
from math import ceil

from bot.store.paging import PAGE_SIZE
from bot.text.catalogue import Words
from bot.text.figures import DOT, small
from bot.tournaments.rules.state import FEWEST_PLAYERS, Progress, Tournament
from bot.tournaments.text.phrases import first_of, player_names, round_of
from bot.tournaments.text.standings import removed_lines, standing_lines

_MOST_SIGNED_UP = 30  # names
_MOST_THREADS = 6


def sign_up_text(words: Words, tournament: Tournament) -> str:
    rounds, seats, minutes, preset, _ = tournament.format
    lines = [
        f"### 🏆 {words('tournament.title')}",
        words(
            "tournament.format",
            rounds=words("tournament.rounds", count=rounds),
            minutes=minutes,
            seats=seats,
            preset=words(f"preset.{preset}"),
        ),
    ]
    # The newest come first, so that whoever joins sees their own name.
    name_of = player_names(words, tournament)
    names = [name_of[player] for player in reversed(tournament.active_players)]
    if names:
        listed = first_of(words, names, _MOST_SIGNED_UP)
        lines.append(words("tournament.players", count=len(names), names=listed))
    else:
        lines.append(words("tournament.nobody"))
    needed = FEWEST_PLAYERS - len(names)
    hint = words("tournament.needs", count=needed) if needed > 0 else words("tournament.ready")
    return "\n".join([*lines, small(hint)])


def round_text(words: Words, progress: Progress) -> str:
    """The public message while rounds are played: what goes on now, and who leads."""
    tournament = progress.tournament
    lines = [f"### 🏆 {words('tournament.title')}{DOT}{round_of(words, tournament)}"]
    lines += _now_lines(words, progress)
    if tournament.scores_by_table:
        lines += standing_lines(words, tournament, tournament.standings[:PAGE_SIZE])
    else:
        lines.append(small(words("tournament.how_scored")))
    return "\n".join([*lines, *removed_lines(words, tournament)])


def _now_lines(words: Words, progress: Progress) -> Iterator[str]:
    tournament, next_round_at, problem = progress
    if next_round_at:
        when = f"<t:{ceil(next_round_at)}:R>"
        if tournament.finish_after_round():
            yield words("tournament.last_chance", when=when)
        else:
            yield words("tournament.next_round", round=tournament.round + 1, when=when)
    if threads := [f"<#{table.thread_id}>" for table in tournament.tables_in_play]:
        listed = first_of(words, threads, _MOST_THREADS)
        yield words("tournament.playing", count=len(threads), threads=listed)
    if waiting := len(tournament.undealt_tables):
        if problem:
            yield f"{words('tournament.waiting', count=waiting)} {_thread_problem(words, problem)}"
        else:
            yield words("tournament.opening", count=waiting)
    if tournament.last_round < tournament.format.rounds:
        yield words("tournament.ends_early")


def _thread_problem(words: Words, reason: str) -> str:
    match reason:
        case "thread_rate_limited" | "thread_failed":
            return words("tournament.thread.slow")
        case "thread_forbidden":
            return words("tournament.thread.forbidden")
        case "too_many_threads":
            return words("tournament.thread.too_many")
    return words("tournament.thread.refused")
