"""Names, scores and lists, written the same way in all of a tournament's messages."""

from bot.game.seats import Person
from bot.standings.rules.totals import WIN
from bot.text.catalogue import Words
from bot.text.figures import tenths
from bot.text.names import names_by_key
from bot.tournaments.rules.state import Tournament


def player_names(words: Words, tournament: Tournament) -> dict[int, str]:
    return names_by_key(words, {p: each.person for p, each in tournament.entrants.items()})


def mention(words: Words, person: Person) -> str:
    return words("name.anonymous") if person.id is None else f"<@{person.id}>"


def score_text(words: Words, score: float, pattern: str = "0.##") -> str:
    return tenths(words, score / WIN, pattern)


def round_of(words: Words, tournament: Tournament) -> str:
    return words("board.round", round=tournament.round, rounds=tournament.last_round)


def first_of(words: Words, items: list[str], most: int) -> str:
    if len(items) <= most:
        return ", ".join(items)
    others = words("figure.others", count=len(items) - most + 1)
    return words("figure.and", first=", ".join(items[: most - 1]), last=others)
