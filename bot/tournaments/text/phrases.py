"""Names, scores and moderators' acts, written the same way in every message of a tournament."""

from collections.abc import Iterable, Iterator, Mapping

from bot.standings.rules.totals import WIN
from bot.text.catalogue import Words
from bot.text.figures import DOT, small, tenths
from bot.text.names import names_by_key
from bot.tournaments.rules.state import Power, Status, Tournament

_MOST_NAMED_IN_AN_ACT = 4
# What is left of a message beside ten standings with the longest names.
_MOST_CHARACTERS_OF_ACTS = 600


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


def first_of(words: Words, items: list[str], most: int) -> str:
    if len(items) <= most:
        return ", ".join(items)
    others = words("figure.others", count=len(items) - most + 1)
    return words("figure.and", first=", ".join(items[: most - 1]), last=others)


def act_lines(words: Words, tournament: Tournament) -> list[str]:
    """A line for each one who has acted. Those who were playing come first."""
    names, seated = player_names(words, tournament), tournament.seated_players
    moderators = sorted(
        dict.fromkeys(act.by for act in tournament.acts),
        key=lambda player: player not in seated,
    )
    lines: list[str] = []
    for player in moderators:
        acts = DOT.join(_acts_of(words, tournament, player, names))
        line = small(words("tournament.acts", name=names[player], acts=acts))
        if lines and sum(map(len, lines)) + len(line) > _MOST_CHARACTERS_OF_ACTS:
            return [
                *lines,
                small(words("tournament.acts.more", count=len(moderators) - len(lines))),
            ]
        lines.append(line)
    return lines


def _acts_of(
    words: Words, tournament: Tournament, moderator: int, names: Mapping[int, str]
) -> Iterator[str]:
    affected: dict[Power, dict[int, str]] = {}
    for act in tournament.acts:
        if act.by == moderator:
            table = tournament.table_with(act.game_id) if act.game_id else None
            players = [act.target] if act.target else table.players if table else ()
            affected.setdefault(act.power, {}).update({each: names[each] for each in players})
    for power, people in affected.items():
        listed = first_of(words, [*people.values()], _MOST_NAMED_IN_AN_ACT)
        yield {
            Power.REMOVE: words("tournament.act.remove", names=listed),
            Power.KICK: words("tournament.act.kick", names=listed),
            Power.STOP: words("tournament.act.stop", names=listed),
            Power.END_EARLY: words("tournament.act.end_early"),
            Power.CANCEL: words("tournament.act.cancel"),
        }[power]
    resigned = tournament.entrants[moderator].status is Status.RESIGNED
    if resigned and moderator in tournament.seated_players:
        yield words("tournament.act.resigned")
