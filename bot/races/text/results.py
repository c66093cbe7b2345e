"""One player's result: as they see it, and as they share it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.game.word_pairs import PlayedPair, Progress
from bot.races.rules.equal_luck import Mark
from bot.races.rules.racing import MOST_MARKS, RaceKind, daily_points
from bot.races.rules.review import Transcript, Turn
from bot.races.store.records import Attempt, Completion, Race
from bot.races.store.standings import Standings
from bot.races.text.standings import dated_place_lines, score, title, totals
from bot.text.board import timestamp
from bot.text.catalogue import Words
from bot.text.faces import short_name
from bot.text.figures import DOT, small
from bot.text.names import plain
from bot.text.packs import pair_text

# A lost turn has a shape of its own, for those who cannot tell red from green.
_EMOJI = {Mark.PAIR: "🟩", Mark.MISS: "⬜", Mark.LOST: "🔴"}
_MARKS_IN_A_ROW = 10
_LONGEST_SIDE = 36  # with twelve pairs and the longest names, a result then fits in a message


@dataclass(frozen=True, slots=True)
class OwnResult:
    """`standings.own` may be None for an `attempt` that was not finished."""

    attempt: Attempt | None
    standings: Standings
    next_deal_at: float | None  # for a daily deal, until the next one has begun
    transcript: Transcript | None = None
    at_turn_limit: bool = False
    word_pairs: Sequence[PlayedPair] = ()  # the missed ones first
    progress: Progress | None = None  # in the whole word list


def own_result_text(words: Words, result: OwnResult, now: float) -> str:
    race = result.standings.race
    parts = [[f"### {title(words, race)}", *_how_it_went(words, race, result)]]
    parts.append(list(_word_list(words, result)))
    if race.kind is not RaceKind.PRACTICE:
        facts = list(totals(words, result.standings))
        if result.next_deal_at:
            facts.append(words("daily.next", when=timestamp(result.next_deal_at)))
        parts.append([*dated_place_lines(words, result.standings, now), small(*facts)])
    return ("\n\n" if result.attempt else "\n").join("\n".join(each) for each in parts if each)


def shared_text(words: Words, race: Race, attempt: Attempt, finish: Completion) -> str:
    facts = [f"**{plain(attempt.person.name)}**", score(words, finish.turns, race.par)]
    if finish.streak > 1:
        facts.append(f"🔥 {finish.streak}")
    return "\n".join([title(words, race), DOT.join(facts), *_grid(finish.marks, finish.turns)])


def _how_it_went(words: Words, race: Race, result: OwnResult) -> Iterator[str]:
    if result.attempt is None:
        return
    finish, turns = (
        result.attempt.finish,
        list(result.transcript.turns() if result.transcript else ()),
    )
    if finish is None:
        yield _why_unfinished(words, result, len(turns))
        yield from _grid([turn.mark for turn in turns], len(turns))
        return
    taken, over = words("race.turns", count=finish.turns), finish.turns - race.par
    if over:
        yield words("race.result.over_par", turns=taken, over=over, par=race.par)
    else:
        yield words("race.result.perfect", turns=taken)
    yield from _grid(finish.marks, finish.turns)
    yield small(words("race.marks"))
    if turns and not result.word_pairs:  # which has it among the others
        yield words("race.result.last_pair", pair=_pair(turns[-1]))
    if race.day:
        points = words("figure.points", count=daily_points(finish.turns, race.par))
        yield f"{words('daily.streak', count=finish.streak)}{DOT}+{points}"


def _why_unfinished(words: Words, result: OwnResult, turns: int) -> str:
    race = result.standings.race
    if result.at_turn_limit:
        return words("race.result.turn_limit", turns=turns)
    return words(
        "practice.replaced" if race.kind is RaceKind.PRACTICE else "race.result.unfinished"
    )


def _pair(turn: Turn) -> str:
    return f"{short_name(turn.first.card)} {turn.first.label}{DOT}{turn.second.label}"


def _word_list(words: Words, result: OwnResult) -> Iterator[str]:
    for sides, missed in result.word_pairs:
        yield f"{'❌' if missed else '✅'} {pair_text(sides, _LONGEST_SIDE)}"
    if result.progress:
        yield words("practice.progress", **result.progress._asdict())


def _grid(marks: Sequence[Mark], turns: int) -> Iterator[str]:
    emoji = [_EMOJI[mark] for mark in marks]
    if turns > MOST_MARKS:
        emoji[MOST_MARKS - 1 :] = ["…"]
    for start in range(0, len(emoji), _MARKS_IN_A_ROW):
        yield "".join(emoji[start : start + _MARKS_IN_A_ROW])
