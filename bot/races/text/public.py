"""The messages that a whole channel sees. None of them names a card."""

from collections.abc import Sequence

from bot.game.seats import Person
from bot.races.store.records import Challenge, Race
from bot.races.store.standings import Standings
from bot.races.text.standings import place_lines, title, totals
from bot.text.catalogue import Words
from bot.text.figures import DOT, listed, small
from bot.text.names import names_by_key
from bot.text.packs import pack_description
from bot.text.table_text import timestamp


def progress_text(
    words: Words, standings: Standings, challenge: Challenge, ends_at: float, in_list: int
) -> str:
    """`in_list` is how many pairs its word list has, if it has one."""
    race, starter = standings.race, names_by_key(words, {0: challenge.starter})[0]
    lines = [f"### {title(words, race)}{DOT}{words('race.ends', when=timestamp(ends_at))}"]
    if race.duel:
        opponent = _mention(words, challenge.opponent_id)
        lines.append(words("duel.invitation", name=starter, opponent=opponent))
    else:
        lines += [words("race.invitation", name=starter), *_how_many(words, standings)]
    if standings.players and not standings.unanswered:
        lines += place_lines(words, standings)
    facts = [words("race.pairs", count=race.options.pairs)]
    if in_list > race.options.pairs:
        facts = [words("race.pairs_of", dealt=race.options.pairs, pairs=in_list)]
    if race.options.has_server_pack:
        facts.append(pack_description(words, race.options.pack))
    lines.append(small(*facts))
    if challenge.quiet and standings.unanswered:
        lines.append(small(words("challenge.quiet")))
    return "\n".join(lines)


def result_text(
    words: Words, standings: Standings, winners: Sequence[Person], notes: Sequence[str] = ()
) -> str:
    race, names = standings.race, [_mention(words, each.id) for each in winners]
    if len(names) > 1:
        heading = words("duel.drawn" if race.duel else "race.shared", names=listed(words, names))
    elif names:
        heading = words("duel.won" if race.duel else "race.won", name=names[0])
    else:
        heading = _over(words, race)
    figures = [small(*totals(words, standings))] if standings.players else []
    return "\n".join([f"### {heading}", *place_lines(words, standings), *figures, *notes])


def hidden_result_text(words: Words, race: Race, notes: Sequence[str]) -> str:
    return "\n".join([f"### {_over(words, race)}", *notes])


def day_result_text(words: Words, standings: Standings, streak: int) -> str:
    """`streak` is the server's."""
    lines = [f"### {title(words, standings.race)}", *place_lines(words, standings)]
    lines += [small(*totals(words, standings)), words("daily.server_streak", count=streak)]
    return "\n".join([*lines, words("daily.ready")])


def _how_many(words: Words, standings: Standings) -> list[str]:
    playing, finished = standings.players - standings.finishers, standings.finishers
    facts = [words("race.playing", count=playing)] if playing else []
    facts += [f"✅ {words('race.finishers', count=finished)}"] if finished else []
    return [DOT.join(facts)] if facts else []


def _over(words: Words, race: Race) -> str:
    return words("duel.over" if race.duel else "race.over")


def _mention(words: Words, user_id: int | None) -> str:
    return f"<@{user_id}>" if user_id else words("name.anonymous")
