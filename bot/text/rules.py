"""A table's rules in plain words, alone or as part of its lobby."""

from bot.game.lobby import Lobby
from bot.game.options import Board, Mode, Options, Ties
from bot.game.seats import MOST_SEATS
from bot.text.catalogue import Words
from bot.text.names import distinct_names
from bot.text.packs import pack_description
from bot.text.table_text import matching_rule, timestamp


def chosen_rules(words: Words, options: Options, *, brief: bool = False) -> list[str]:
    """With `brief`, what is as in the classic game is left out, except for the cards and pairs."""
    pack = [pack_description(words, options.pack)]
    if options.decks > 1:
        pack.append(words("rules.decks", count=options.decks))
    if options.jokers:
        pack.append(words("rules.jokers"))
    as_buttons = options.board is Board.BUTTONS
    layout = words("rules.as_buttons" if as_buttons else f"layout.{options.layout}")
    matching = [words("rules.aim"), matching_rule(words, options)]
    if options.one_flip or not brief:
        matching.append(extra_turn_rule(words, one_flip=options.one_flip))
    lines = [
        "🃏 " + words("rules.cards", count=options.cards, pack=", ".join(pack), layout=layout),
        "🎯 " + " · ".join(matching),
    ]
    if not brief or options.rounds > 1 or options.ties is Ties.PLAYOFF:
        ties = words(f"rules.{options.ties}")
        lines.append(f"🏁 {words('rules.rounds', count=options.rounds)} · {ties}")
    changed, times = options.non_defaults(), []
    if not brief or "turn_seconds" in changed:
        times.append(words("rules.turn_seconds", seconds=options.turn_seconds))
    if not brief or "reveal_seconds" in changed:
        times.append(words("rules.reveal_seconds", seconds=options.reveal_seconds))
    if times:
        lines.append("⏳ " + " · ".join(times))
    if options.mode is Mode.SHOW:
        lines.append("🧩 " + words("rules.show"))
    return lines


def computers_line(words: Words, options: Options) -> list[str]:
    """One line, or none for a table with no computers."""
    level = words(f"level.{options.level}")
    line = words("lobby.computers", count=options.computers, level=level)
    return [line] if options.computers else []


def extra_turn_rule(words: Words, *, one_flip: bool) -> str:
    return words("rules.no_extra_turn" if one_flip else "rules.go_again")


def how_to_play(words: Words, options: Options, ways_to_flip: str, *, hosted: bool = True) -> str:
    notes = [words("rules.how"), ways_to_flip]
    if options.jokers and options.has_suits:
        notes.append(words("rules.how_jokers"))
    if options.mode is Mode.SHOW:
        notes.append(words("rules.how_show"))
    leaving = words("rules.time_outs" if hosted else "tournament.rules")
    table = [*chosen_rules(words, options), f"-# {leaving}"]
    return "\n".join([words("rules.title"), *notes, "", *table])


def lobby_text(words: Words, lobby: Lobby, closes_at: float) -> str:
    options = lobby.options
    seats = distinct_names(lobby.people)
    if lobby.needs_drawing:
        next_step = words("lobby.draw_first", count=options.cards)
    elif lobby.starts_by_itself:
        next_step = words("lobby.starts_by_itself")
    elif len(lobby.people) > 1:
        next_step = words("lobby.ready_with_guests")
    else:
        next_step = words("lobby.alone" if len(lobby.players) == 1 else "lobby.ready")
    news = []
    if lobby.has_new_host:
        news.append("👑 " + words("lobby.new_host", player=seats[0]))
    if lobby.expected:
        mentions = " ".join(f"<@{each}>" for each in lobby.expected)
        news.append("⌛ " + words("lobby.waiting_for", players=mentions))
    return "\n".join(
        [
            words("lobby.title", host=f"<@{lobby.people[0].id}>"),
            "👥 "
            + words(
                "lobby.seats", seats=" · ".join(seats), taken=len(lobby.players), most=MOST_SEATS
            ),
            *computers_line(words, options),
            *news,
            # In small text, so that the rules, the picture and the controls fit a phone together.
            *(f"-# {line}" for line in chosen_rules(words, options, brief=True)),
            f"-# {next_step} {words('lobby.closes', when=timestamp(closes_at))}",
        ]
    )
