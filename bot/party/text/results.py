"""A party's result, its standings, and a player's own score."""

from collections import Counter
from collections.abc import Sequence

from bot.party.rules.facts import MOST_UNPLAYED, Ending, Result
from bot.party.rules.scoring import FEWEST_SCORERS, Standing
from bot.party.rules.view import OwnScore
from bot.store.paging import Paging
from bot.text.acts import act_lines
from bot.text.catalogue import Words
from bot.text.figures import DOT, listed, place_mark, small, tenths
from bot.text.names import names_by_key
from bot.text.packs import most_missed_lines

_PLACES_IN_RESULT = 3


def winners_of(result: Result, top: Sequence[Standing]) -> list[Standing]:
    if result.ending is Ending.CHANNEL_LOST:
        return []
    return [each for each in top if each.place == 1 and each.score.points]


def result_text(words: Words, result: Result, top: Sequence[Standing]) -> str:
    """`top` is the first page of the standings."""
    anonymous = words("name.anonymous")
    winners = [f"<@{s.person.id}>" if s.person.id else anonymous for s in winners_of(result, top)]
    if winners:
        lines = ["## " + words("party.won", count=len(winners), names=listed(words, winners))]
    else:
        lines = ["### " + words("party.over")]
    lines += _lines(words, top)[:_PLACES_IN_RESULT] or [words("race.nobody_played")]
    lines += most_missed_lines(words, result.missed_words, result.players)
    if result.paused_schedule:
        lines.append(words("party.paused", number=MOST_UNPLAYED))
    if result.players:
        notes = [words("party.players", count=result.players)]
        if result.ending not in (Ending.FINISHED, Ending.STOPPED):
            notes.append(words(f"party.ending.{result.ending}"))
        if not result.counted:
            notes.append(words("party.not_counted", number=FEWEST_SCORERS))
        lines.append(small(*notes))
    return "\n".join([*lines, *act_lines(words, result.acts)])


def standings_text(words: Words, page: Sequence[Standing], paging: Paging, user_id: int) -> str:
    lines = [
        f"{line} 👈" if each.person.id == user_id else line
        for each, line in zip(page, _lines(words, page), strict=True)
    ]
    notes = [words("party.how_ranked")]
    if paging.pages > 1:
        notes.append(words("leaderboard.page", page=paging.number, pages=paging.pages))
    return "\n".join([f"### {words('button.standings')}", *lines, small(*notes)])


def own_score_text(words: Words, own: OwnScore | None) -> str:
    if own is None:
        return words("party.own.none")
    points = words("figure.points", count=own.score.points)
    by_round = ", ".join(str(each.points) for each in own.rounds)
    return "\n".join(
        [
            words("party.own", points=points, place=own.place, players=own.players),
            small(words("party.own.rounds", points=by_round), words("party.how_ranked")),
        ]
    )


def _lines(words: Words, standings: Sequence[Standing]) -> list[str]:
    """A time is given only where it breaks a tie."""
    names = names_by_key(words, {each.number: each.person for each in standings})
    with_points, lines = Counter(each.score.points for each in standings), []
    for place, _, (points, millis), number in standings:
        parts = [f"**{names[number]}**", words("figure.points", count=points)]
        if points and with_points[points] > 1:
            parts.append(words("party.seconds", seconds=tenths(words, millis / 1000)))
        lines.append(f"{place_mark(place, medal=points > 0)} {DOT.join(parts)}")
    return lines
