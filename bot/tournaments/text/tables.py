"""What a tournament says at one of its tables, before the game and after it."""

from collections.abc import Sequence

from bot.game.view import View
from bot.text.catalogue import Words
from bot.text.figures import DOT, minutes_and_seconds, small
from bot.text.names import seat_name
from bot.tournaments.rules.state import Finish, RoundTable, Tournament
from bot.tournaments.text.phrases import mentions, player_names, round_of, score_text


def call_text(
    words: Words, tournament: Tournament, table: RoundTable, timed_out: Sequence[int] = ()
) -> str:
    format = tournament.format
    time = minutes_and_seconds(format.seconds_each(len(table.players)))
    lines = [
        f"🏆 **{round_of(words, tournament)}**",
        mentions(tournament, table.players),
        small(words("tournament.limits", time=time, seconds=format.options.turn_seconds)),
    ]
    if timed_out:
        names = player_names(words, tournament)
        lines.append(_join_again(words, table, [names[player] for player in timed_out]))
    return "\n".join(lines)


def after_table_lines(
    words: Words, tournament: Tournament, table: RoundTable, view: View
) -> list[str]:
    """What the round was worth to the players of a table, and what happens next."""
    if tournament.finish is Finish.CANCELLED:
        return [words("tournament.cancelled")]
    names = {p: seat_name(words, view.seats, seat) for seat, p in enumerate(table.players)}
    best_first = sorted(table.results.items(), key=lambda each: -each[1].score)
    scores = DOT.join(  # a line never breaks between a name and its score
        f"{names[p]}\N{NO-BREAK SPACE}**+{score_text(words, each.score)}**"
        for p, each in best_first
    )
    if not tournament.has_next_round and table.round == tournament.round:
        following = words("tournament.after.last", channel=f"<#{tournament.channel_id}>")
    else:
        following = words("tournament.after.round", round=table.round + 1)
    lines = [words("tournament.after.scores", round=table.round, scores=scores), following]
    if dropped := dropped_at(tournament, table):
        lines.append(_join_again(words, table, [names[player] for player in dropped]))
    return lines


def dropped_at(tournament: Tournament, table: RoundTable) -> list[int]:
    """Those who were absent from a table, and can still join for the next round."""
    active = tournament.active_players
    return [
        player
        for player, result in table.results.items()
        if result.absent and player not in active
        if tournament.has_next_round and not tournament.entrants[player].status.is_out
    ]


def _join_again(words: Words, table: RoundTable, names: list[str]) -> str:
    return words("tournament.join_again", players=", ".join(names), round=table.round + 1)
