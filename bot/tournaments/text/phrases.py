"""Names, scores and moderators' acts, written the same way in every message of a tournament."""

from collections.abc import Iterable

from bot.game.powers import Act, Power
from bot.standings.rules.totals import WIN
from bot.text.acts import act_lines
from bot.text.catalogue import Words
from bot.text.figures import tenths
from bot.text.names import names_by_key
from bot.tournaments.rules.state import Status, Tournament


def player_names(words: Words, tournament: Tournament) -> dict[int, str]:
    return names_by_key(words, {p: each.person for p, each in tournament.entrants.items()})


def user_ids(tournament: Tournament, players: Iterable[int]) -> list[int]:
    """Leaves out those who have been forgotten."""
    return [user_id for each in players if (user_id := tournament.entrants[each].person.id)]


def mentions(tournament: Tournament, players: Iterable[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids(tournament, players))


def score_text(words: Words, score: float, pattern: str = "0.##") -> str:
    return tenths(words, score / WIN, pattern)


def round_of(words: Words, tournament: Tournament) -> str:
    return words("board.round", round=tournament.round, rounds=tournament.last_round)


def tournament_act_lines(words: Words, tournament: Tournament) -> list[str]:
    """Those who were playing come first."""
    entrants, acts = tournament.entrants, []
    for act in tournament.acts:
        table = act.power is Power.STOP_TABLE and tournament.table_with(int(act.detail))
        acts += [act._replace(target=entrants[p].person) for p in table.players] if table else [act]
    playing = [entrants[player] for player in tournament.seated_players]
    resigned = [each.person for each in playing if each.status is Status.RESIGNED]
    acts += [Act(Power.RESIGN, person) for person in resigned if person.id]
    return act_lines(words, sorted(acts, key=lambda act: act.by not in resigned))
