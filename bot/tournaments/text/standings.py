"""A tournament's standings, one short line for each player."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.store.paging import Paging, page_with
from bot.text.catalogue import Words
from bot.text.figures import DOT, place_mark, small
from bot.tournaments.rules.scoring import Standing
from bot.tournaments.rules.state import Status, Tournament
from bot.tournaments.text.phrases import first_of, player_names, round_of, score_text

_MOST_REMOVED = 4  # names


def page_of(tournament: Tournament, user_id: int) -> int:
    """The number of the page that a member is on, or 1."""
    player = tournament.player_of(user_id)
    rows = (nth for nth, each in enumerate(tournament.standings) if each.player == player)
    return page_with(next(rows, 0))


def standings_text(words: Words, tournament: Tournament, paging: Paging, user_id: int) -> str:
    """One page, and the reader's own place if it is on another."""
    if not tournament.scores_by_table:
        return f"{words('tournament.no_scores')}\n{small(words('tournament.how_scored'))}"
    standings, player = tournament.standings, tournament.player_of(user_id)
    shown = standings[paging.lines]
    elsewhere = [each for each in standings if each.player == player and each not in shown]
    lines = [f"### {words('button.standings')}{DOT}{round_of(words, tournament)}"]
    lines += standing_lines(words, tournament, shown, player, elsewhere)
    if paging.pages > 1:
        lines.append(small(words("leaderboard.page", page=paging.number, pages=paging.pages)))
    return "\n".join(lines)


def standing_lines(
    words: Words,
    tournament: Tournament,
    shown: Sequence[Standing],
    reader: int | None = None,
    after_gap: Sequence[Standing] = (),
) -> Iterator[str]:
    """A tie-break is shown only where it separates equal scores."""
    tied, names = tied_scores(tournament), player_names(words, tournament)
    podium = tournament.podium
    for each in (*shown, *after_gap):
        if each in after_gap:
            yield "⋯"
        mark = place_mark(each.place) if each in podium else f"`{each.place:>2}`"
        line = f"{mark} **{names[each.player]}**{DOT}{score_text(words, each.score)}"
        if each.score in tied:
            line += f" ({score_text(words, float(each.tie_break))})"
        yield f"{line} 👈" if each.player == reader else line
    if any(each.score in tied for each in (*shown, *after_gap)):
        yield small(words("tournament.tie_break"))


def tied_scores(tournament: Tournament) -> set[int]:
    """The scores above 0 that players in different places have."""
    places = {each.place: each.score for each in tournament.standings}
    return {score for score, count in Counter(places.values()).items() if score and count > 1}


def removed_lines(words: Words, tournament: Tournament) -> list[str]:
    """Shown to everyone, so that a moderator cannot quietly remove a rival."""
    names, seated = player_names(words, tournament), tournament.seated_players
    removed = [
        names[player]
        for player, each in tournament.entrants.items()
        if each.status is Status.REMOVED and each.person.id and player in seated
    ]
    listed = first_of(words, removed, _MOST_REMOVED)
    return [small(words("tournament.removed", names=listed))] if removed else []
