"""A tournament's standings, one short line for each player."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.standings.store.rankings import Competition
from bot.standings.text.figures import competition_points
from bot.store.paging import Paging, page_with
from bot.text.catalogue import Words
from bot.text.figures import DOT, place_mark, small
from bot.tournaments.rules.scoring import Standing
from bot.tournaments.rules.state import Tournament
from bot.tournaments.text.phrases import player_names, round_of, score_text, tournament_act_lines


def page_of(tournament: Tournament, user_id: int) -> int:
    """The number of the page that a member is on, or 1."""
    player = tournament.player_of(user_id)
    rows = (nth for nth, each in enumerate(tournament.standings) if each.player == player)
    return page_with(next(rows, 0))


def standings_text(words: Words, tournament: Tournament, paging: Paging, user_id: int) -> str:
    """One page, and the reader's own place if it is on another."""
    if not tournament.scores_by_table:
        return f"{words('tournament.no_scores')}\n{small(words('tournament.how_scored'))}"
    standings, reader = tournament.standings, tournament.player_of(user_id)
    names, podium = player_names(words, tournament), tournament.podium
    shown = standings[paging.lines]
    elsewhere = [each for each in standings if each.player == reader and each not in shown]
    lines = [f"### {words('button.standings')}{DOT}{round_of(words, tournament)}"]
    tie_breaks = [_tie_break(words, each, standings) for each in (*shown, *elsewhere)]
    for each, tie_break in zip((*shown, *elsewhere), tie_breaks, strict=True):
        if each in elsewhere:
            lines.append("⋯")
        line = standing_line(words, names, each, medal=each in podium) + tie_break
        lines.append(f"{line} 👈" if each.player == reader else line)
    if any(tie_breaks):
        lines.append(small(words("tournament.tie_break")))
    if paging.pages > 1:
        lines.append(small(words("leaderboard.page", page=paging.number, pages=paging.pages)))
    return "\n".join([*lines, *tournament_act_lines(words, tournament)])


def standing_line(
    words: Words, names: Mapping[int, str], standing: Standing, *, medal: bool = False
) -> str:
    mark = place_mark(standing.place, medal=medal)
    points = competition_points(words, Competition.TOURNAMENTS, standing.score)
    return f"{mark} **{names[standing.player]}**{DOT}{points}"


def tied_scores(standings: Sequence[Standing]) -> set[int]:
    """The scores that players in different places have."""
    places = {each.place: each.score for each in standings}
    return {score for score, count in Counter(places.values()).items() if count > 1}


def _tie_break(words: Words, own: Standing, standings: Sequence[Standing]) -> str:
    """Only what separates a player from others who have the same score."""
    others = [each for each in standings if each.score == own.score and each.place != own.place]
    parts = []
    if any(each.rounds != own.rounds for each in others):
        parts.append(words("tournament.rounds", count=own.rounds))
    if any(each.rounds == own.rounds for each in others):
        parts.append(score_text(words, float(own.opponents_mean)))
    return f" ({DOT.join(parts)})" if parts else ""
