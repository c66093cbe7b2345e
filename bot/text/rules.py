"""A table's rules in plain words."""

from bot.game.options import Board, Mode, Options, Ties
from bot.text.board import matching_rule
from bot.text.catalogue import Words
from bot.text.packs import pack_description


def chosen_rules(words: Words, options: Options, *, brief: bool = False) -> list[str]:
    """With `brief`, rounds and ties are left out if they are the default."""
    pack = [pack_description(words, options.pack)]
    if options.decks > 1:
        pack.append(words("rules.decks", count=options.decks))
    if options.jokers:
        pack.append(words("rules.jokers"))
    as_buttons = options.board is Board.BUTTONS
    layout = words("rules.as_buttons" if as_buttons else f"layout.{options.layout}")
    lines = [
        "🃏 " + words("rules.cards", count=options.cards, pack=", ".join(pack), layout=layout),
        f"🎯 {matching_rule(words, options)}"
        f" · {words('board.one_flip' if options.one_flip else 'rules.go_again')}",
    ]
    if not brief or options.rounds > 1 or options.ties is Ties.PLAYOFF:
        ties = words("rules.playoff" if options.ties is Ties.PLAYOFF else "rules.share")
        lines.append(f"🏁 {words('rules.rounds', count=options.rounds)} · {ties}")
    lines.append(
        "⏳ " + words("rules.seconds", turn=options.turn_seconds, reveal=options.reveal_seconds)
    )
    if options.mode is Mode.SHOW:
        lines.append("🧩 " + words("rules.show"))
    return lines


def how_to_play(words: Words, options: Options, ways_to_flip: str, *, hosted: bool = True) -> str:
    notes = [words("rules.how"), ways_to_flip]
    if options.jokers and options.has_suits:
        notes.append(words("rules.how_jokers"))
    if options.mode is Mode.SHOW:
        notes.append(words("rules.how_show"))
    leaving = words("rules.time_outs" if hosted else "tournament.rules")
    table = [*chosen_rules(words, options), f"-# {leaving}"]
    return "\n".join([words("rules.title"), *notes, "", *table])


def ways_to_play(words: Words) -> str:
    lines = (
        words("help.ways.table"),
        words("help.ways.daily"),
        words("help.ways.practice"),
        words("help.ways.race"),
        words("help.ways.tournament"),
    )
    return "\n".join(lines)
