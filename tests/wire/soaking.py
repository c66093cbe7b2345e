"""Kills the bot at random moments while several tables play flat out, and then checks the books.

The players peek at the database, so that their games are short. They also chat, which has boards
posted again, and move out of turn, which brings hints. After the last kill every game is played
out, and what Discord was sent is compared with what was typed and what is stored.
"""

import asyncio
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from itertools import dropwhile
from random import Random

from bot.game.actions import Flip
from bot.host.backoff import Starts
from bot.standings.rules.counting import Verdict, verdict
from bot.store import codec
from bot.text.cards import alt_text
from bot.text.catalogue import Words
from tests import loopback
from tests.playing import flip_of, two_cards
from tests.wire import stored
from tests.wire.sitting import Sitting, until

_MEAN_LIFE_SECONDS = 0.7
_FINISH_SECONDS = 120
_VARIATIONS = ({}, {"rounds": 2}, {"computers": 1}, {"one_flip": True})


@dataclass
class Outcome:
    games: int
    flips: int
    caught_behind: int  # kills that fell between saving something and knowing it shown
    breaches: dict[str, list]  # for each rule, the games or channels that break it


class Regulars(Sitting):
    """They look afresh before each thing that they do, as any of it may be lost to a kill."""

    def __init__(self, server, bot, rng):
        super().__init__(server, bot)
        self.rng, self.typed, self.go_home = rng, [], False

    async def play(self):
        while True:
            await asyncio.sleep(self.rng.uniform(0, 0.05))
            if not self.server.gateway.shards:
                continue
            before = self._stored()
            if before is None and self.go_home and self.boards:
                return
            with suppress(LookupError):  # the button has yet to appear
                self._act(before)
            with suppress(TimeoutError):
                await loopback.until(lambda: self._stored() != before, 0.5)  # noqa: B023

    def _stored(self):
        sql = (
            "SELECT id, lobby, (SELECT count(*) FROM actions WHERE game_id = id) FROM tables"
            " WHERE channel_id = ? ORDER BY id DESC"
        )
        return next(iter(stored.rows(self.bot.database, sql, self.channel.id)), None)

    def _act(self, row):
        host, guest = self.people
        if row is None:
            options = self.rng.choice(_VARIATIONS)
            host.slash(self.channel, "pelman start", pack="mini", reveal_seconds=2, **options)
            return
        self.id, lobby, _ = row
        if lobby:
            full = codec.load_lobby(lobby).has(guest.id)
            person, action = (host, "deal") if full else (guest, "join")
            person.click(self.board, f"pelman:{action}:{self.id}")
        elif (game := self.game).mover in (0, 1):
            self._move(game)

    def _move(self, game):
        rng, cards = self.rng, game.deal.cards
        if rng.random() < 0.15:
            self.bury()
        if rng.random() < 0.1:
            self.people[1 - game.mover].type(self.channel, "z9")
        if (first := game.open_card) is not None:
            others = [i for i in game.lying if i != first]
            chosen = [
                next(i for i in others if game.options.matching.matches(cards[i], cards[first]))
            ]
        elif rng.random() < 0.5:
            chosen = two_cards(game, True)
        else:
            chosen = rng.sample(game.lying, rng.choice((1, 2)))
        flip = flip_of(game, *chosen)
        self.typed.append((flip.seat, flip.labels))
        self.people[flip.seat].type(self.channel, " ".join(map(str, flip.labels)))


async def soak(server, bot, *, kills, tables, seed):
    rng, behind = Random(seed), 0
    server.log.listeners.append(lambda request: request.uploads.clear())  # they would fill memory
    crowd = [Regulars(server, bot, Random(rng.random())) for _ in range(tables)]
    await bot.start()
    playing = asyncio.gather(*(regulars.play() for regulars in crowd))
    for kill in range(1, kills + 1):
        if bot.running:
            if rng.random() < 0.8:  # counted from the first board, however slow the machine
                await _next_board(server)
            await asyncio.sleep(rng.expovariate(1 / _MEAN_LIFE_SECONDS))
        else:  # this one falls during the start itself
            bot.spawn()
            await asyncio.sleep(rng.uniform(0, 1.5))
        await bot.kill()
        behind += _is_behind(bot.database)
        Starts(bot.database).clear()  # or each start would wait longer than the last
        if kill == kills or rng.random() < 0.9:
            await bot.start()
    for regulars in crowd:
        regulars.go_home = True
    with suppress(TimeoutError):  # reported as games that never ended
        await asyncio.wait_for(playing, _FINISH_SECONDS)
    return _audit(server, bot, crowd, behind)


async def _next_board(server):
    shown = server.log.counts["edit", 200]
    await until(lambda: server.log.counts["edit", 200] > shown)


def _is_behind(database):
    sql = (
        "SELECT 1 FROM messages WHERE nonce NOT NULL UNION SELECT 1 FROM tables"
        " WHERE shown < (SELECT count(*) FROM actions WHERE game_id = id)"
    )
    return bool(stored.rows(database, sql))


def _audit(server, bot, crowd, behind):
    db, shown = bot.database, _cards_shown(server)
    lost, unshown, twice, miscounted, littered, unfinished = ([] for _ in range(6))
    games = flips = 0
    for table in crowd:
        guild_id = table.channel.guild.id
        ids = [
            i
            for (i,) in stored.rows(
                db, "SELECT id FROM games WHERE guild_id = ? ORDER BY id", guild_id
            )
        ]
        typed, points, counted = iter(table.typed), Counter(), 0
        for game_id in ids:
            history = stored.history(db, game_id)
            views = [game.view() for game in history.replay()]
            saved = [_up(alt_text(Words(), view)) for view in views if view.news.event.turns_a_card]
            if set().union(*shown[game_id]) - set().union(*saved):
                lost.append(game_id)
            elif not _all_shown_in_order(saved, shown[game_id]):
                unshown.append(game_id)
            made = [a for a in map(codec.load_action, history.actions) if isinstance(a, Flip)]
            # Searching the iterator uses it up, so no message can stand for two moves.
            if not all((flip.seat, flip.labels) in typed for flip in made if flip.seat < 2):
                twice.append(game_id)
            if not views[-1].ending:
                unfinished.append(game_id)
            points.update({seat.user_id: seat.points for seat in views[-1].seats if seat.human})
            counted += verdict(views[-1]) is Verdict.COUNTS
            games, flips = games + 1, flips + len(made)
        sql = "SELECT user_id, games, points FROM totals WHERE guild_id = ? AND period = 'all'"
        if set(stored.rows(db, sql, guild_id)) != {(u, counted, n) for u, n in points.items()}:
            miscounted.append(table.channel.id)
        # A hint, which starts with a mention, may stay after a kill.
        kept = (each for each in table.channel.bot_messages if not each.text.startswith("<@"))
        left = [message.component("Rematch") or {} for message in kept]
        if sorted(str(b.get("custom_id")) for b in left) != sorted(
            f"pelman:rematch:{i}" for i in ids
        ):
            littered.append(table.channel.id)
    breaches = {
        "Games that lost a move that had been shown": lost,
        "Games with a saved move that was not shown in its order": unshown,
        "Games with a move applied twice": twice,
        "Games that never ended": unfinished,
        "Servers whose totals differ from their games": miscounted,
        "Channels left with anything but one summary a game": littered,
        "Faults in the database file": [
            r for r in stored.rows(db, "PRAGMA integrity_check") if r != ("ok",)
        ],
        "Tracebacks in the log": bot.output.split("Traceback")[1:],
    }
    return Outcome(games, flips, behind, breaches)


def _cards_shown(server):
    """For each game, the cards of each picture that Discord accepted, in order."""
    shown = defaultdict(list)
    for request in server.log.find("send", "edit", applied=True):
        for picture in request.body.get("attachments", ()):
            alt = picture.get("description", "")
            if alt.startswith("Face up") and not alt.startswith("Face up: none"):
                control = request.body["components"][0]["components"][0]["custom_id"]
                shown[int(control.split(":")[2])].append(_up(alt))
    return shown


def _up(alt):
    """Each face-up card with its coordinate."""
    return set(alt.removeprefix("Face up: ").partition(". Face down")[0].split("; "))


def _all_shown_in_order(turns, pictures):
    """One picture may show several turns."""
    for cards in turns:
        pictures = list(dropwhile(lambda picture: not cards <= picture, pictures))  # noqa: B023
    return bool(pictures) or not turns
