"""What a tournament says at one of its tables, before the game and after it."""

from bot.game.view import Ending, View
from bot.text.catalogue import Words
from bot.text.figures import DOT, small
from bot.text.names import seat_name
from bot.tournaments.rules.scoring import table_results
from bot.tournaments.rules.state import PlayedIn, RoundTable, Tournament
from bot.tournaments.text.phrases import mention, round_of, score_text


def call_text(words: Words, tournament: Tournament, table: RoundTable) -> str:
    people = (tournament.entrants[player].person for player in table.players)
    mentions = " ".join(mention(words, person) for person in people)
    seconds, minutes = tournament.format.options.turn_seconds, tournament.format.minutes
    limits = words("tournament.limits", seconds=seconds, minutes=minutes)
    return f"🏆 **{round_of(words, tournament)}**\n{mentions}\n{small(limits)}"


def after_table_lines(words: Words, played_in: PlayedIn, view: View) -> list[str]:
    """What follows for the players of a table that has finished."""
    if played_in.cancelled:
        return [words("tournament.cancelled")]
    names = [seat_name(words, view.seats, seat) for seat in range(len(view.seats))]
    results = sorted(zip(names, table_results(view.seats), strict=True), key=lambda r: -r[1].score)
    scores = DOT.join(f"{name} +{score_text(words, result.score)}" for name, result in results)
    lines = [words("tournament.time_up")] if view.ending is Ending.TIME_UP else []
    lines.append(words("tournament.after.scores", scores=scores))
    if not played_in.more_rounds:
        return [*lines, words("tournament.after.last", channel=f"<#{played_in.channel_id}>")]
    lines.append(words("tournament.after.round"))
    if absent := [name for name, result in results if result.absent]:
        lines.append(small(words("tournament.after.absent", players=", ".join(absent))))
    return lines
