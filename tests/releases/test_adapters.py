"""Uses Pelman as a program written for the first release does."""

import asyncio
import time
from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from bot.game.labels import Label
from bot.game.lobby import Closing, Lobby
from bot.game.options import Options
from bot.game.seats import Person
from bot.render import png
from bot.render.charts.race import Race, draw_race
from bot.render.palette import to_places
from bot.render.sprites import Sprite
from bot.settings import Settings
from bot.store import tables
from bot.store.database import Database
from bot.store.tables import Marks, Place, StoredTable
from bot.tables import requests
from bot.tables.agenda import Chore, next_chore
from bot.tables.floor import Floor
from bot.tables.house import Errands, House
from bot.tables.record import Record
from bot.tables.screen import Audience, Screen
from bot.tables.stage import Gone, Stage
from bot.tables.table import Table
from bot.tables.timekeeper import Timekeeper
from cogs.base import PelmanCog, Services, control
from cogs.controls import Controls
from cogs.finding import table_here
from cogs.guidance import Guidance
from cogs.standings.admin import Records

LOBBY = Lobby(Options(), (Person(1, "Ada"), Person(2, "Bo")))


class Recording(Stage):
    def __init__(self):
        self.seen = asyncio.Queue()

    async def show(self, scene, deadline):
        self.seen.put_nowait(scene)

    async def hears(self):
        self.seen.put_nowait("hears")
        return True

    async def nudge(self, user_id):
        self.seen.put_nowait(user_id)

    async def strike(self):
        self.seen.put_nowait("struck")

    async def next(self):
        return await asyncio.wait_for(self.seen.get(), 30)


@pytest.fixture
def stage():
    return Recording()


@pytest.fixture
async def house(tmp_path, stage):
    db = await Database.open(tmp_path / "pelman.db")
    house = House(
        db=db,
        stage=lambda place, marks: stage,
        errands=Errands(),
        rng=Random(0),
        now=time.time,
        min_reveal_seconds=0,
    )
    yield house
    await house.errands.close()
    await db.close()


@pytest.fixture
async def record(house):
    place = await tables.add(house.db, 10, 20, LOBBY, time.time())
    return Record(house=house, place=place, state=LOBBY)


def test_values_take_and_give_their_old_fields():
    assert Label(row="B", place=7) == Label("B", column=7) == Label("B", 1)._replace(place=7)
    assert Label("B", 7).place == 7
    with pytest.raises(TypeError):
        Label("B")
    marks = Marks(1, litter=(2,))._replace(strays=(3,))
    assert (marks, marks.litter, marks.strays) == ((1, None, (2,), (3,)), (2,), (3,))
    assert replace(StoredTable(0, None, marks=Marks(9)), marks=marks).marks is marks
    assert Chore.NUDGE is Chore["NUDGE"] is Chore.PING
    assert Settings.settings_customise_sources(Settings, "given", 1, 2, 3) == ("given",)


def test_pictures_are_drawn_with_the_old_keywords():
    places = to_places(picture=Image.new("RGB", (4, 4)))
    assert Sprite(places=places, mask=places, left=0, top=0).places is places
    assert png.encode(places=places, palette=bytes(768)).startswith(b"\x89PNG")
    assert draw_race(race=Race([(0, 0), (1, 0), (1, 2)])).startswith(b"\x89PNG")


async def test_a_floor_plays_on_a_programs_own_stage(house, stage):
    floor = Floor(house=house)
    table = await floor.open(10, 20, LOBBY)
    assert await stage.next() == LOBBY
    assert table.place == Place(table.record.place.id, 10, 20) and not table.barred
    await requests.deal(table, 1)
    assert (await stage.next()).step == 1
    wait, chore = next_chore(
        table.record.game, pair_up=False, shown_for=0, turn_used=0, nudged=True, pace=0
    )
    assert (wait, chore) == (table.options.turn_seconds, Chore.TIME_OUT)
    assert await table.display.gateway_is_alive()
    await table.display.ping(2)
    await floor.abandon(lambda place: place.channel_id == 20)
    assert [await stage.next() for _ in range(3)] == ["hears", 2, "struck"]


async def test_marks_are_saved_and_loaded(house, record):
    await tables.save_marks(house.db, record.place.id, marks=Marks(5, litter=(6,)))
    stored = await tables.load(house.db, record.place.id)
    loaded, _ = await Record.load(house=house, place=record.place, stored=stored)
    assert (stored.marks.litter, loaded.lobby.people) == ((6,), LOBBY.people)
    assert [place for place, _ in await tables.places(house.db)] == [record.place]


async def test_a_table_is_opened_shown_and_closed_by_hand(house, stage, record):
    closed = []
    await record.begin()
    table = Table(house=house, record=record, stored=StoredTable(0, None), closed=closed.append)
    await table.show(table.view)
    await table.shown(await stage.next())
    await table.open([], left_at=0)
    assert table.playable
    assert await stage.next() == table.view
    await table.shown(replace(LOBBY, closed=Closing.STOPPED))
    assert (closed, await stage.next()) == ([table.place], "struck")


class Watching(Audience):
    def __init__(self):
        self.events, self.gone = asyncio.Queue(), False

    async def show(self, scene):
        if self.gone:
            raise Gone
        self.events.put_nowait("show")

    async def shown(self, scene):
        self.events.put_nowait("shown")

    async def abandon(self):
        self.events.put_nowait("abandon")


async def test_a_screen_reports_to_its_audience(house):
    audience = Watching()
    screen = Screen(house=house, audience=audience, first=LOBBY)
    async with asyncio.timeout(30):
        screen.add(LOBBY)
        assert [await audience.events.get() for _ in range(2)] == ["show", "shown"]
        assert screen.caught_up and not screen.barred
        audience.gone = True
        screen.add(LOBBY)
        assert await audience.events.get() == "abandon"


async def test_a_timekeeper_rings_when_a_lobby_lapses(house, record):
    rung, screen = asyncio.Event(), Screen(house, Watching(), LOBBY)
    keeper = Timekeeper(house=house, record=record, screen=screen, opened_at=0, ring=rung.set)
    keeper.shown_at, keeper.clock.nudged = 5, True
    assert (keeper.shown_at, keeper.clock.pinged) == (5, True)
    assert keeper.announce(LOBBY) < time.time()
    keeper.ring_later()
    keeper.excuse()
    await asyncio.wait_for(rung.wait(), 30)
    assert keeper.due() is Chore.CLOSE_LOBBY
    keeper.stop()


async def test_a_programs_own_cog_answers_a_button(club):
    class Summoning(PelmanCog):
        @control("summon")
        async def summon(self, ask):
            table = await table_here(self.services, ask=ask)
            self.services.boards.stages[table.place.id].summon()
            table.redraw()
            ask.postscript = "Moved."
            await ask.tell(f"{self.services.floor.count} table.")

    client = club.env.bot
    await client.remove_cog("Router")
    await client.add_cog(Controls([Summoning(client.services)]))
    await club.say(club.ada, "start")
    before = club.board().id
    assert await club.press_old(club.ada, "pelman", "summon") == "1 table.\nMoved."
    assert club.board().id > before


async def test_a_stage_is_listed_while_its_table_is_open(club):
    await club.lobby()
    [stage] = club.env.bot.services.boards.stages.values()
    assert await stage.hears() and not stage.reconsider()
    assert (stage.message.under_panels, stage.message.sweeper.litter) == (False, {})
    stage.message.under_panels, lobby = True, club.board().id
    await club.press(club.ada, "deal")
    assert club.board().id == stage.message.id > lobby
    stage.message.id = None
    await club.miss()
    assert len(club.boards()) == 2
    await club.say(club.mod, "stop")
    assert club.env.bot.services.boards.stages == {}


async def test_services_are_built_from_their_old_fields(club):
    old = club.env.bot.services
    services = Services(
        old.client, old.db, old.servers, old.manners, old.floor, boards=old.boards, serves=bool
    )
    assert type(services.tournaments) is type(old.tournaments)
    assert type(services.races) is type(old.races)
    assert replace(old, manners=None).styles is None


async def test_commands_are_found_on_their_old_cogs(club):
    services = club.env.bot.services
    guidance = Guidance(services)
    assert [command.name for command in guidance.get_app_commands()] == ["rules", "board"]
    assert club.env.bot.get_cog("Guidance").board.binding.services is services
    assert Records(services).season.name == Records.season.name == "season"
