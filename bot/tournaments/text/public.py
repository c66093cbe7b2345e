"""The tournament's public message: the sign-up, the rounds and the result."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil

from bot.game.presets import preset_with
from bot.store.paging import PAGE_SIZE
from bot.text.catalogue import Words
from bot.text.figures import DOT, first_of, place_mark, small
from bot.text.packs import pack_description
from bot.tournaments.rules.state import FEWEST_PLAYERS, Finish, Progress, Tournament
from bot.tournaments.text.phrases import (
    mentions,
    player_names,
    round_of,
    score_text,
    tournament_act_lines,
)
from bot.tournaments.text.standings import standing_line, tied_scores

_MOST_SIGNED_UP = 20  # names
_MOST_THREADS = 6
# Mentions for one place. After a single round, the winners of all 25 tables may share the first.
_MOST_IN_ONE_PLACE = 25


def sign_up_text(words: Words, tournament: Tournament) -> str:
    rounds, seats, _, preset, options = tournament.format
    game = words(f"preset.{preset}")
    if options.pack != preset_with(preset, {}).pack:
        game += DOT + pack_description(words, options.pack)
    lines = [
        f"### 🏆 {words('tournament.title')}",
        words(
            "tournament.format",
            rounds=words("tournament.rounds", count=rounds),
            minutes=tournament.format.likely_minutes,
            seats=seats,
            preset=game,
        ),
    ]
    # The newest come first, so that whoever joins sees their own name.
    name_of = player_names(words, tournament)
    names = [name_of[player] for player in reversed(tournament.active_players)]
    if names:
        listed = first_of(words, names, _MOST_SIGNED_UP)
        lines.append(words("tournament.players", count=len(names), names=listed))
    needed = FEWEST_PLAYERS - len(names)
    hint = words("tournament.needs", count=needed) if needed > 0 else words("tournament.ready")
    return "\n".join([*lines, small(hint), *tournament_act_lines(words, tournament)])


def notice_text(words: Words, progress: Progress, players: Sequence[int]) -> str:
    """The public message between Begin and the first round, which mentions `players`."""
    tournament = progress.tournament
    lines = [f"### 🏆 {words('tournament.title')}", *_now_lines(words, progress)]
    return "\n".join(
        [*lines, mentions(tournament, players), *tournament_act_lines(words, tournament)]
    )


def round_text(words: Words, progress: Progress) -> str:
    """The public message while rounds are played: what goes on now, and who leads."""
    tournament = progress.tournament
    lines = [f"### 🏆 {round_of(words, tournament)}", *_now_lines(words, progress)]
    if tournament.scores_by_table:
        names = player_names(words, tournament)
        lines += [standing_line(words, names, each) for each in tournament.standings[:PAGE_SIZE]]
    return "\n".join([*lines, *tournament_act_lines(words, tournament)])


def _now_lines(words: Words, progress: Progress) -> Iterator[str]:
    tournament, next_round_at, problem = progress
    if next_round_at:
        when = f"<t:{ceil(next_round_at)}:R>"
        if tournament.finish_after_round():
            yield words("tournament.last_chance", when=when)
        else:
            yield words("tournament.next_round", round=tournament.round + 1, when=when)
    if threads := [f"<#{each.thread_id}>" for each in tournament.tables_in_play if each.thread_id]:
        yield words("tournament.playing", count=len(threads))
        yield small(first_of(words, threads, _MOST_THREADS))
    if waiting := len(tournament.unscored_tables) - len(threads):
        if problem:
            yield f"{words('tournament.waiting', count=waiting)} {_thread_problem(words, problem)}"
        else:
            yield words("tournament.opening", count=waiting)


def _thread_problem(words: Words, reason: str) -> str:
    match reason:
        case "thread_rate_limited" | "thread_failed":
            return words("tournament.thread.slow")
        case "thread_forbidden":
            return words("tournament.thread.forbidden")
        case "too_many_threads":
            return words("tournament.thread.too_many")
    return words("tournament.thread.refused")


def result_text(words: Words, tournament: Tournament) -> str:
    return "\n".join([*_result_lines(words, tournament), *tournament_act_lines(words, tournament)])


def _result_lines(words: Words, tournament: Tournament) -> list[str]:
    if tournament.finish is Finish.CANCELLED:
        return [words("tournament.cancelled")]
    if tournament.finish is Finish.LAPSED:
        return [words("tournament.lapsed")]
    lines = [f"### 🏆 {words('tournament.result')}"]
    for step in (list(tie) for _, tie in groupby(tournament.podium, lambda each: each.place)):
        names = [mentions(tournament, [each.player]) or words("name.anonymous") for each in step]
        listed, score = first_of(words, names, _MOST_IN_ONE_PLACE), score_text(words, step[0].score)
        lines.append(f"{place_mark(step[0].place)} {listed}{DOT}**{score}**")
    if tournament.finish is Finish.TOO_FEW:
        lines.append(words("tournament.too_few"))
    if tournament.finish is Finish.NO_THREADS:
        lines.append(words("tournament.no_threads"))
    if not tournament.podium:
        return [*lines, words("tournament.no_winner")]
    notes = [
        words("tournament.entrants", count=len(tournament.standings)),
        words("tournament.rounds", count=tournament.tables[-1].round),
    ]
    if tied_scores(tournament.standings).intersection(each.score for each in tournament.podium):
        notes.append(words("tournament.tie_broken"))
    return [*lines, small(*notes)]
