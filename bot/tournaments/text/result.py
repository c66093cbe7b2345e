"""The message that ends a tournament."""

from itertools import groupby

from bot.text.catalogue import Words
from bot.text.figures import DOT, place_mark, small
from bot.tournaments.rules.scoring import Standing
from bot.tournaments.rules.state import Finish, Tournament
from bot.tournaments.text.phrases import first_of, mention, score_text
from bot.tournaments.text.standings import removed_lines, tied_scores

# Mentions for one place. After a single round, the winners of all 25 tables may share the first.
_MOST_IN_ONE_PLACE = 25


def result_text(words: Words, tournament: Tournament) -> str:
    if tournament.finish is Finish.CANCELLED:
        return words("tournament.cancelled")
    if tournament.finish is Finish.LAPSED:
        return words("tournament.lapsed")
    lines = [f"### 🏆 {words('tournament.result')}"]
    for step in podium_steps(tournament):
        names = [mention(words, tournament.entrants[each.player].person) for each in step]
        listed, score = first_of(words, names, _MOST_IN_ONE_PLACE), score_text(words, step[0].score)
        lines.append(f"{place_mark(step[0].place)} {listed}{DOT}**{score}**")
    if tournament.finish is Finish.TOO_FEW:
        lines.append(words("tournament.too_few"))
    if tournament.finish is Finish.NO_THREADS:
        lines.append(words("tournament.no_threads"))
    if not tournament.podium:
        return "\n".join([*lines, words("tournament.no_winner")])
    notes = [
        words("tournament.entrants", count=len(tournament.standings)),
        words("tournament.rounds", count=tournament.tables[-1].round),
    ]
    if tied_scores(tournament).intersection(each.score for each in tournament.podium):
        notes.append(words("tournament.tie_broken"))
    return "\n".join([*lines, small(*notes), *removed_lines(words, tournament)])


def podium_steps(tournament: Tournament) -> list[list[Standing]]:
    """The players on the podium, grouped by place."""
    return [list(step) for _, step in groupby(tournament.podium, lambda each: each.place)]


def podium_description(words: Words, tournament: Tournament) -> str:
    def name(player: int) -> str:
        return tournament.entrants[player].person.name or words("name.anonymous")

    places = (
        words(
            "tournament.podium.place",
            place=step[0].place,
            names=first_of(words, [name(each.player) for each in step], 3),
            score=score_text(words, step[0].score),
        )
        for step in podium_steps(tournament)
    )
    return words("tournament.podium", places=" ".join(places))
