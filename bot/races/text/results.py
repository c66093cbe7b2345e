"""One player's result: as they see it, and as they share it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.game.powers import Act
from bot.game.word_pairs import PlayedPair, Progress
from bot.races.rules.equal_luck import Mark
from bot.races.rules.racing import MOST_MARKS, RaceKind, daily_points
from bot.races.rules.review import Transcript, Turn
from bot.races.store.records import Attempt, Completion, Race
from bot.races.store.standings import Standings
from bot.races.text.standings import dated_place_lines, score, title, totals
from bot.text.acts import act_lines
from bot.text.board import timestamp
from bot.text.catalogue import Words
from bot.text.faces import short_name
from bot.text.figures import DOT, small
from bot.text.limits import MOST_CHARACTERS
from bot.text.names import plain
from bot.text.packs import pair_texts

# A lost turn has a shape of its own, for those who cannot tell red from green.
_EMOJI = {Mark.PAIR: "🟩", Mark.MISS: "⬜", Mark.LOST: "🔴"}
_MARKS_IN_A_ROW = 10
_ROOM = MOST_CHARACTERS - 150  # the rest is for emoji, which Discord may count twice


@dataclass(frozen=True, slots=True)
class OwnResult:
    """`standings.own` may be None for an `attempt` that was not finished."""

    attempt: Attempt | None
    standings: Standings
    next_deal_at: float | None  # for a daily deal, until the next one has begun
    transcript: Transcript | None = None
    at_turn_limit: bool = False
    acts: Sequence[Act] = ()  # of whoever ended the race
    word_pairs: Sequence[PlayedPair] = ()  # the missed ones first
    progress: Progress | None = None  # in the whole word list


def own_result_text(words: Words, result: OwnResult, now: float) -> str:
    race = result.standings.race
    top = [f"### {title(words, race)}", *_how_it_went(words, race, result)]
    places = []
    if race.kind is not RaceKind.PRACTICE and not result.standings.unanswered:
        facts = list(totals(words, result.standings))
        if result.next_deal_at:
            facts.append(words("daily.next", when=timestamp(result.next_deal_at)))
        places = [*dated_place_lines(words, result.standings, now), small(*facts)]
    elif race.duel and not race.ended:
        places = [words("duel.waiting")]
    places += act_lines(words, result.acts)
    parts = top, list(_word_list(words, result, _ROOM - len("".join([*top, *places])))), places
    return ("\n\n" if result.attempt else "\n").join("\n".join(each) for each in parts if each)


def shared_text(words: Words, race: Race, attempt: Attempt, finish: Completion) -> str:
    facts = [f"**{plain(attempt.person.name)}**", score(words, finish.turns, race.par)]
    if finish.streak > 1:
        facts.append(f"🔥 {finish.streak}")
    return "\n".join([title(words, race), DOT.join(facts), *_grid(finish.marks, finish.turns)])


def _how_it_went(words: Words, race: Race, result: OwnResult) -> Iterator[str]:
    if race.ended and result.standings.unanswered:
        yield words("duel.not_accepted")
    if result.attempt is None:
        return
    finish, turns = (
        result.attempt.finish,
        list(result.transcript.turns() if result.transcript else ()),
    )
    if finish is None:
        yield from _why_unfinished(words, result, len(turns))
        yield from _grid([turn.mark for turn in turns], len(turns))
        return
    taken, over = words("race.turns", count=finish.turns), finish.turns - race.par
    if over:
        yield words("race.result.over_par", turns=taken, over=over, par=race.par)
    elif any(turn.missed_a_word for turn in turns):
        yield words("race.result.par", turns=taken)
    else:
        yield words("race.result.perfect", turns=taken)
    yield from _grid(finish.marks, finish.turns)
    yield small(words("race.marks"))
    if turns and not result.word_pairs:  # which has it among the others
        yield words("race.result.last_pair", pair=_pair(turns[-1]))
    if race.day:
        points = words("figure.points", count=daily_points(finish.turns, race.par))
        yield f"{words('daily.streak', count=finish.streak)}{DOT}⭐ {points}"


def _why_unfinished(words: Words, result: OwnResult, turns: int) -> Iterator[str]:
    race = result.standings.race
    if result.at_turn_limit:
        yield words("race.result.turn_limit", turns=turns)
    elif race.kind is RaceKind.PRACTICE:
        yield words("practice.replaced")
    elif not result.standings.unanswered:
        yield words("race.result.ended_early" if result.acts else "race.result.unfinished")


def _pair(turn: Turn) -> str:
    return f"{short_name(turn.first.card)} {turn.first.label}{DOT}{turn.second.label}"


def _word_list(words: Words, result: OwnResult, room: int) -> Iterator[str]:
    progress, lines = result.progress, []
    if progress:
        lines.append(words("practice.progress", **progress._asdict()))
    if progress and progress.met < progress.pairs:
        lines.append(small(words("practice.deals_the_rest")))
    room -= len("".join(lines)) + len("❌ \n") * len(result.word_pairs)
    texts = pair_texts([sides for sides, _ in result.word_pairs], room)
    for text, (_, missed) in zip(texts, result.word_pairs, strict=True):
        yield f"{'❌' if missed else '✅'} {text}"
    yield from lines


def _grid(marks: Sequence[Mark], turns: int) -> Iterator[str]:
    emoji = [_EMOJI[mark] for mark in marks]
    if turns > MOST_MARKS:
        emoji[MOST_MARKS - 1 :] = ["…"]
    for start in range(0, len(emoji), _MARKS_IN_A_ROW):
        yield "".join(emoji[start : start + _MARKS_IN_A_ROW])
