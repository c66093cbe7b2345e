"""The text of a lobby."""

from bot.game.lobby import Lobby
from bot.game.seats import MOST_SEATS
from bot.text.board import timestamp
from bot.text.catalogue import Words
from bot.text.names import distinct_names
from bot.text.rules import chosen_rules, computers_line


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
