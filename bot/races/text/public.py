"""The messages that a whole channel sees. None of them names a card."""

from bot.races.store.standings import Standings
from bot.races.text.standings import names_of, place_lines, title, totals
from bot.text.board import timestamp
from bot.text.catalogue import Words
from bot.text.figures import DOT, small
from bot.text.packs import pack_description


def progress_text(words: Words, standings: Standings, ends_at: float) -> str:
    race = standings.race
    lines = [
        f"### {title(words, race)}{DOT}{words('race.pairs', count=race.options.pairs)}",
        words("race.invitation"),
    ]
    if race.options.has_server_pack:
        lines.append(f"🃏 {pack_description(words, race.options.pack)}")
    facts = [f"⏳ {words('race.ends', when=timestamp(ends_at))}"]
    if standings.players:
        lines += place_lines(words, standings)
        facts += totals(words, standings)
    return "\n".join([*lines, small(*facts)])


def result_text(words: Words, standings: Standings) -> str:
    """The end of a race. To win it, a player must finish."""
    heading = words("race.over")
    if standings.finishers:
        attempts = [attempt for _, attempt in standings.entries]
        heading = words("race.won", name=names_of(words, attempts)[attempts[0].id])
    lines = [f"### {heading}", *place_lines(words, standings)]
    if standings.players:
        lines.append(small(*totals(words, standings)))
    return "\n".join(lines)


def day_result_text(words: Words, standings: Standings) -> str:
    lines = [f"### {title(words, standings.race)}", *place_lines(words, standings)]
    return "\n".join([*lines, small(*totals(words, standings)), words("daily.ready")])
