"""The messages that a whole channel sees. None of them names a card."""

from collections.abc import Sequence

from bot.game.seats import Person
from bot.races.store.records import Challenge
from bot.races.store.standings import Standings
from bot.races.text.standings import place_lines, title, totals
from bot.text.board import timestamp
from bot.text.catalogue import Words
from bot.text.figures import DOT, listed, small
from bot.text.names import names_by_key
from bot.text.packs import pack_description


def progress_text(words: Words, standings: Standings, challenge: Challenge, ends_at: float) -> str:
    race, starter = standings.race, names_by_key(words, {0: challenge.starter})[0]
    lines = [f"### {title(words, race)}{DOT}{words('race.ends', when=timestamp(ends_at))}"]
    if race.duel:
        opponent = _mention(words, challenge.opponent_id)
        lines.append(words("duel.invitation", name=starter, opponent=opponent))
    else:
        lines.append(words("race.invitation", name=starter))
    facts = [words("race.pairs", count=race.options.pairs)]
    if race.options.has_server_pack:
        facts.append(pack_description(words, race.options.pack))
    if standings.players:
        lines += place_lines(words, standings)
        facts += () if race.duel else totals(words, standings)
    return "\n".join([*lines, small(*facts)])


def result_text(words: Words, standings: Standings, winners: Sequence[Person]) -> str:
    race, names = standings.race, [_mention(words, each.id) for each in winners]
    if len(names) > 1:
        heading = words("duel.drawn" if race.duel else "race.shared", names=listed(words, names))
    elif names:
        heading = words("duel.won" if race.duel else "race.won", name=names[0])
    else:
        heading = words("duel.over" if race.duel else "race.over")
    lines = [f"### {heading}", *place_lines(words, standings)]
    if race.duel and standings.players < 2:
        lines.append(small(words("duel.not_accepted")))
    elif standings.players:
        lines.append(small(*totals(words, standings)))
    return "\n".join(lines)


def day_result_text(words: Words, standings: Standings, streak: int) -> str:
    """`streak` is the server's."""
    lines = [f"### {title(words, standings.race)}", *place_lines(words, standings)]
    lines += [small(*totals(words, standings)), words("daily.server_streak", count=streak)]
    return "\n".join([*lines, words("daily.ready")])


def _mention(words: Words, user_id: int | None) -> str:
    return f"<@{user_id}>" if user_id else words("name.anonymous")
