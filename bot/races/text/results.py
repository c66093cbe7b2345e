"""One player's result: as they see it, and as they share it."""

from collections.abc import Iterator

from bot.races.rules.equal_luck import Mark
from bot.races.rules.racing import daily_points
from bot.races.store.records import Attempt, Completion, Race
from bot.races.store.standings import Standings
from bot.races.store.streaks import DailyRecord
from bot.races.text.standings import place_lines, score, title, totals
from bot.text.board import timestamp
from bot.text.catalogue import Words
from bot.text.figures import DOT, small
from bot.text.names import plain

# A lost turn has a shape of its own, for those who cannot tell red from green.
_EMOJI = {Mark.PAIR: "🟩", Mark.MISS: "⬜", Mark.LOST: "🔴"}
_MARKS_IN_A_ROW = 10
_MOST_MARKS = 50


def own_result_text(
    words: Words, attempt: Attempt | None, standings: Standings, ends_at: float | None
) -> str:
    """`ends_at` is when the race ends or the next daily deal begins, if that is still to come."""
    race = standings.race
    lines = [f"### {title(words, race)}"]
    if attempt and attempt.finish:
        lines += [*_how_it_went(words, race, attempt.finish), ""]
    elif attempt:
        lines += [words("race.result.unfinished"), ""]
    facts = list(totals(words, standings))
    if ends_at:
        facts.append(words("daily.next" if race.day else "race.end_time", when=timestamp(ends_at)))
    return "\n".join([*lines, *place_lines(words, standings), small(*facts)])


def shared_text(words: Words, race: Race, attempt: Attempt, finish: Completion) -> str:
    facts = [f"**{plain(attempt.person.name)}**", score(words, finish.turns, race.par)]
    if finish.streak > 1:
        facts.append(f"🔥 {finish.streak}")
    return "\n".join([title(words, race), DOT.join(facts), *_grid(finish)])


def daily_record_lines(words: Words, record: DailyRecord, streak: int) -> Iterator[str]:
    yield words("daily.stats.streak", days=streak, longest=record.longest_streak)
    if record.at_par:
        yield words("daily.stats.at_par", count=record.at_par)


def _how_it_went(words: Words, race: Race, finish: Completion) -> Iterator[str]:
    turns, over = words("race.turns", count=finish.turns), finish.turns - race.par
    if over:
        yield words("race.result.over_par", turns=turns, over=over, par=race.par)
    else:
        yield words("race.result.perfect", turns=turns)
    yield from _grid(finish)
    yield small(words("race.marks"))
    if race.day:
        points = words("figure.points", count=daily_points(finish.turns, race.par))
        yield f"{words('daily.streak', count=finish.streak)}{DOT}+{points}"


def _grid(finish: Completion) -> Iterator[str]:
    emoji = [_EMOJI[mark] for mark in finish.marks]
    if len(emoji) > _MOST_MARKS:
        emoji[_MOST_MARKS - 1 :] = ["…"]
    for start in range(0, len(emoji), _MARKS_IN_A_ROW):
        yield "".join(emoji[start : start + _MARKS_IN_A_ROW])
