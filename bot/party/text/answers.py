"""The two lines that tell the room how a question went."""

from collections.abc import Sequence
from functools import partial

from bot.game.seats import Person
from bot.party.rules.view import PartyView, Room
from bot.party.text.lines import Namer, with_names
from bot.text.catalogue import Words
from bot.text.figures import tenths

_WORDINGS = 3  # of each kind of headline. They take turns
_FEW, _MOST = 0.4, 0.8  # shares of those who answered
_NOTABLE_RUNS = (3, 5, 7, 10, 15, 20, 25, 30, 40)
_SHORTEST_NOTABLE_ENDED_RUN = 4
_CLOSE_MILLIS = 150


def answer_lines(words: Words, view: PartyView) -> tuple[str, str]:
    if view.room is None:
        return words("party.void" if view.void else "party.pair"), words("party.void.why")
    if not view.room.answered:
        return words("party.silent"), words("party.silent.how")
    return (
        with_names(words, partial(_headline, words, view.room, view.question)),
        with_names(words, partial(_remark, words, view.room, view.question)),
    )


def _headline(words: Words, room: Room, question: int, name: Namer) -> str:
    found, answered = len(room.finders), room.answered
    if not found:
        kind = "alone_missed" if answered == 1 else "nobody"
    elif found == answered:
        kind = {1: "alone", 2: "both"}.get(answered, "all")
    elif found <= 2:
        kind = "one" if found == 1 else "two"
    else:
        kind = "few" if found / answered <= _FEW else "some" if found / answered < _MOST else "most"
    first, second, *_ = [*(name(each.person) for each in room.finders[:2]), "", ""]
    details = {"name": first, "other": second, "found": found, "all": answered}
    return words(f"party.headline.{kind + str(question % _WORDINGS + 1)}", **details)


def _remark(words: Words, room: Room, question: int, name: Namer) -> str:
    """Something rare if there is any. Otherwise the things worth saying take turns."""
    if room.broken_run and room.broken_run[1] >= _SHORTEST_NOTABLE_ENDED_RUN and question % 2:
        return words("party.run_ended", name=name(room.broken_run[0]), run=room.broken_run[1])
    remarks = []
    if finders := room.finders:
        best = max(finders, key=lambda each: each.run)
        if best.run in _NOTABLE_RUNS:
            return words("party.run", name=name(best.person), run=best.run)
        remarks.append(_about_speed(words, room, name))
        if new := question > 2 and next((each for each in finders if each.first_answer), None):
            remarks.append(words("party.welcome", name=name(new.person)))
    if room.misses:
        label, people = room.misses[0]
        remarks.append(_who_said(words, name, str(label), people))
    return remarks[question % len(remarks)]


def _about_speed(words: Words, room: Room, name: Namer) -> str:
    first, *others = room.finders
    seconds = tenths(words, first.millis / 1000)
    if first.hinted:
        return words("party.hint_helped")
    if not others:
        return words("party.time", seconds=seconds)
    if 0 < (gap := others[0].millis - first.millis) <= _CLOSE_MILLIS:
        lead = tenths(words, max(gap, 10) / 1000, "0.00")
        return words("party.close", name=name(first.person), seconds=lead)
    return words("party.fastest", name=name(first.person), seconds=seconds)


def _who_said(words: Words, name: Namer, card: str, people: Sequence[Person]) -> str:
    if len(people) == 1:
        return words("party.one_said", name=name(people[0]), card=card)
    if len(people) == 2:
        return words("party.two_said", name=name(people[0]), other=name(people[1]), card=card)
    return words("party.many_said", number=len(people), card=card)
