"""What a tournament says at one of its tables, before the game and after it."""

from bot.game.tournament.scoring import table_results
from bot.game.tournament.state import PlayedIn, RoundTable, Tournament
from bot.game.view import Ending, View
from bot.text.catalogue import Words
from bot.text.names import seat_name
from bot.text.standings.figures import small
from bot.text.tournament.phrases import mention, round_of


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
    lines = [words("tournament.time_up")] if view.ending is Ending.TIME_UP else []
    if not played_in.more_rounds:
        return [*lines, words("tournament.after.last", channel=f"<#{played_in.channel_id}>")]
    lines.append(words("tournament.after.round"))
    absent = [nth for nth, result in enumerate(table_results(view.seats)) if result.absent]
    if absent:
        names = ", ".join(seat_name(words, view.seats, seat) for seat in absent)
        lines.append(small(words("tournament.after.absent", players=names)))
    return lines
