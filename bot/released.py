"""Keeps the names and arguments of the first release working, for programs that use them.

Pelman's own code uses none of them. `bot/__init__.py` calls `install`, which imports nothing: each
module gets its old names when it is imported. A name is written as `module:name`.
"""

import sys
from collections.abc import Callable, Sequence
from functools import cache, partial, wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from inspect import iscoroutinefunction, signature
from operator import attrgetter
from types import ModuleType, SimpleNamespace
from typing import Any

MODULES = {
    "bot.render.charts.race": "bot.render.charts.points",
    "bot.tables.agenda": "bot.tables.timed_events",
    "bot.tables.floor": "bot.tables.registry",
    "bot.tables.house": "bot.tables.dependencies",
    "bot.tables.record": "bot.tables.saved_state",
    "bot.tables.screen": "bot.tables.frame_queue",
    "bot.tables.stage": "bot.tables.display",
    "bot.tables.timekeeper": "bot.tables.scheduler",
    "cogs.asking": "bot.discord_ui.context",
    "cogs.base": "bot.discord_ui.cog",
    "cogs.board_message": "bot.discord_ui.board.live_message",
    "cogs.boards": "bot.discord_ui.board.channel_display",
    "cogs.buttons": "bot.discord_ui.board.components",
    "cogs.commands": "bot.discord_ui.command_tree",
    "cogs.configuring": "cogs.server_settings",
    "cogs.controls": "cogs.router",
    "cogs.finding": "bot.discord_ui.lookup",
    "cogs.flipping": "cogs.play.flip",
    "cogs.guidance": "cogs.help",
    "cogs.manners": "bot.discord_ui.server_style",
    "cogs.nonces": "bot.discord_ui.board.nonces",
    "cogs.notices": "bot.discord_ui.board.notices",
    "cogs.opening": "cogs.lobby.start",
    "cogs.pacing": "bot.discord_ui.connection.rate_limit",
    "cogs.permissions": "bot.discord_ui.permissions",
    "cogs.picker": "cogs.play.keys",
    "cogs.posts": "bot.discord_ui.message",
    "cogs.pulse": "bot.discord_ui.connection.heartbeat",
    "cogs.roster": "cogs",
    "cogs.scenes": "bot.discord_ui.board.compose",
    "cogs.seating": "cogs.lobby.seats",
    "cogs.shards": "bot.discord_ui.connection.shards",
    "cogs.sketch": "cogs.lobby.custom_layout",
    "cogs.solving": "cogs.play.solve",
    "cogs.standings.retelling": "bot.tables.history",
    "cogs.standings.summary": "bot.discord_ui.board.summary",
    "cogs.sweeper": "bot.discord_ui.board.cleanup",
    "cogs.thrift": "bot.discord_ui.connection.patches",
    "cogs.tuning": "cogs.lobby.options",
    "cogs.upkeep": "cogs.events",
}

# Functions, classes and constants, by today's module. `Guidance`, `House` and `Screen` are below.
NAMES = {
    "bot.discord_ui.board.channel_display": {
        "Boards": "ChannelDisplays",
        "ChannelStage": "ChannelDisplay",
    },
    "bot.discord_ui.board.cleanup": {"Sweeper": "Cleanup"},
    "bot.discord_ui.board.components": {
        "lobby_controls": "bot.discord_ui.board.lobby:lobby_controls"
    },
    "bot.discord_ui.board.live_message": {"BoardMessage": "LiveMessage"},
    "bot.discord_ui.connection.patches": {"economise": "apply"},
    "bot.discord_ui.context": {
        "Ask": "Context",
        "answering": "responding",
        "NETWORK_ERRORS": "bot.discord_ui.connection.errors:NETWORK_ERRORS",
    },
    "bot.discord_ui.permissions": {"obstacle": "why_blocked"},
    "bot.discord_ui.server_style": {"Manner": "ServerStyle", "Manners": "ServerStyles"},
    "bot.game.rebus": {"place": "lay_out_clue"},
    "bot.render.charts.points": {"Race": "PointsHistory", "draw_race": "draw_points"},
    "bot.render.palette": {"to_places": "to_indices"},
    "bot.store.tables": {
        "Place": "TableKey",
        "Marks": "MessageIds",
        "places": "in_channels",
        "save_marks": "save_message_ids",
    },
    "bot.tables.dependencies": {
        "Errands": "bot.tables.background_tasks:BackgroundTasks",
        "log": "bot.tables.background_tasks:log",
    },
    "bot.tables.display": {"Stage": "Display", "Barred": "NoPermission"},
    "bot.tables.history": {"race_of": "points_history"},
    "bot.tables.registry": {"Floor": "Registry"},
    "bot.tables.saved_state": {"Record": "SavedState"},
    "bot.tables.scheduler": {"Timekeeper": "Scheduler"},
    "bot.tables.timed_events": {"Chore": "TimedEvent", "next_chore": "next_event"},
    "bot.text.board": {
        "next_steps": "bot.text.how_to_move:next_steps",
        "ways_to_flip": "bot.text.how_to_move:ways_to_flip",
    },
    "bot.text.standings.summary": {"race_description": "points_description"},
    "cogs.events": {"Upkeep": "Events"},
    "cogs.lobby.custom_layout": {
        "Sketch": "CustomLayout",
        "drawing_form": "bot.discord_ui.board.drawing_form:drawing_form",
    },
    "cogs.lobby.options": {"Tuning": "LobbyOptions"},
    "cogs.lobby.seats": {"Seating": "Seats"},
    "cogs.lobby.start": {"Opening": "StartTable"},
    "cogs.play.flip": {"Flipping": "TypedMoves"},
    "cogs.play.keys": {"Picker": "Keys"},
    "cogs.play.solve": {"Solving": "SolveRebus"},
    "cogs.router": {"Controls": "Router"},
    "cogs.server_settings": {"Configuring": "SettingsCommand"},
    "cogs.standings.leaderboard": {
        "NOBODY": "bot.discord_ui.page_button:NOBODY",
        "page_button": "bot.discord_ui.page_button:page_button",
    },
}

# Methods and attributes.
MEMBERS = {
    "bot.discord_ui.board.channel_display:ChannelDisplay": {
        "reconsider": "permissions_changed",
        "summon": "move_down",
    },
    "bot.discord_ui.board.channel_display:ChannelDisplays": {
        "manners": "styles",
        "errands": "tasks",
    },
    "bot.discord_ui.board.cleanup:Cleanup": {"litter": "to_delete", "strays": "unconfirmed_nonces"},
    "bot.discord_ui.board.live_message:LiveMessage": {"sweeper": "cleanup", "heard": "note_posted"},
    "bot.discord_ui.cog:Services": {"manners": "styles", "floor": "registry", "boards": "displays"},
    "bot.discord_ui.context:Context": {"tell": "reply", "postscript": "warning"},
    "bot.game.labels:Label": {"place": "column"},
    "bot.render.sprites:Sprite": {"places": "indices"},
    "bot.store.tables:MessageIds": {"litter": "to_delete", "strays": "unconfirmed_nonces"},
    "bot.store.tables:StoredTable": {"marks": "message_ids"},
    "bot.tables.clock:TurnClock": {"nudged": "pinged"},
    "bot.tables.display:Display": {"hears": "gateway_is_alive", "nudge": "ping", "strike": "close"},
    "bot.tables.frame_queue:FrameQueue": {"barred": "lacks_permission"},
    "bot.tables.saved_state:SavedState": {"place": "key"},
    "bot.tables.scheduler:Scheduler": {
        "announce": "deadline_for",
        "excuse": "restart_turn_clock",
        "ring_later": "retry_later",
        "shown_at": "_frames.shown_at",
    },
    "bot.tables.table:Table": {"place": "key", "record": "saved", "barred": "lacks_permission"},
}

_ASK = {"ask": "context"}
_PLACE = {"place": "key"}
_HOUSE = {"house": "dependencies"}
_MARKS = {"marks": "message_ids"}
_ERRANDS = {"errands": "tasks"}
_MANNERS = {"manners": "styles"}
_LITTER = {"litter": "to_delete", "strays": "unconfirmed_nonces"}

# Arguments, by today's module. A function that has two names is listed under its old one.
KEYWORDS = {
    "bot.discord_ui.board.channel_display": {
        "ChannelDisplays.__init__": _MANNERS | _ERRANDS,
        "ChannelDisplays.open": _PLACE | _MARKS,
        "ChannelDisplay.__init__": {"boards": "displays"} | _PLACE | _MARKS,
    },
    "bot.discord_ui.board.cleanup": {"Cleanup.__init__": _PLACE | _ERRANDS | _MARKS},
    "bot.discord_ui.board.compose": {"Composer.__init__": _MANNERS, "Composer.compose": _PLACE},
    "bot.discord_ui.board.live_message": {"LiveMessage.__init__": _PLACE | _ERRANDS | _MARKS},
    "bot.discord_ui.board.nonces": {"posted_since": _PLACE},
    "bot.discord_ui.board.summary": {"summary": {"manner": "style"}},
    "bot.discord_ui.cog": {"Services.__init__": MEMBERS["bot.discord_ui.cog:Services"]},
    "bot.discord_ui.lookup": {"table_here": _ASK},
    "bot.discord_ui.permissions": {"cached": _PLACE},
    "bot.game.labels": {"Label._replace": {"place": "column"}},
    "bot.render.charts.points": {"draw_race": {"race": "history"}},
    "bot.render.png": {"encode": {"places": "indices"}},
    "bot.render.sprites": {"Sprite.__init__": {"places": "indices"}},
    "bot.store.tables": {
        "MessageIds.__new__": _LITTER,
        "MessageIds._replace": _LITTER,
        "StoredTable.__init__": _MARKS,
        "save_marks": _MARKS,
    },
    "bot.tables.alarm": {"Alarm.set": {"ring": "callback"}},
    "bot.tables.registry": {"Registry.__init__": _HOUSE},
    "bot.tables.saved_state": {
        "SavedState.__init__": _HOUSE | _PLACE,
        "SavedState.load": _HOUSE | _PLACE,
    },
    "bot.tables.scheduler": {
        "Scheduler.__init__": _HOUSE | {"record": "saved", "screen": "frames", "ring": "on_due"}
    },
    "bot.tables.table": {"Table.__init__": _HOUSE | {"record": "saved"}},
    "bot.tables.timed_events": {"next_chore": {"nudged": "pinged"}},
    "cogs.help": {"Help.explain": _ASK},
    "cogs.lobby.custom_layout": {"CustomLayout.draw": _ASK, "CustomLayout.drawn": _ASK},
    "cogs.lobby.options": {
        "LobbyOptions.choose_preset": _ASK,
        "LobbyOptions.switch_layout": _ASK,
        "LobbyOptions.open_panel": _ASK,
        "LobbyOptions.choose_option": _ASK,
        "LobbyOptions.choose_value": _ASK,
    },
    "cogs.lobby.seats": {
        "Seats.press_join": _ASK,
        "Seats.press_leave": _ASK,
        "Seats.seat_computers": _ASK,
        "Seats.deal": _ASK,
    },
    "cogs.lobby.start": {"StartTable.rematch": _ASK},
    "cogs.play.keys": {"Keys.open": _ASK, "Keys.choose_row": _ASK, "Keys.choose_place": _ASK},
    "cogs.play.solve": {
        "SolveRebus.open_form": _ASK,
        "SolveRebus.answer": _ASK,
        "SolveRebus.give_up": _ASK,
    },
    "cogs.standings.forget": {"Forget.delete": _ASK, "Forget.keep": _ASK},
    "cogs.standings.leaderboard": {"Leaderboard.turn_page": _ASK},
    "cogs.standings.replay": {"Replay.replay": _ASK},
}


# Classes that only the release has. Each is made when a program first asks for it.


def _guidance() -> type:
    from cogs.help import Help
    from cogs.play.board import MoveBoard

    class Guidance(MoveBoard, Help):
        """`/pelman rules` and `/pelman board` in one cog."""

    return Guidance


def _house() -> type:
    from bot.tables.dependencies import Dependencies
    from bot.tables.display import Display

    class StageDisplay(Display):
        """Shows a table on a program's own `Stage`."""

        def __init__(self, stage: Any) -> None:
            self._stage = stage

        async def show(self, scene: Any, deadline: float | None, row: Any = None) -> None:
            await self._stage.show(scene, deadline)

        async def answer(self, tap: Any, *, delayed: bool) -> None:
            await tap.acknowledge()

        async def gateway_is_alive(self) -> bool:
            return bool(await self._stage.hears())

        async def ping(self, user_id: int) -> None:
            await self._stage.nudge(user_id)

        async def close(self) -> None:
            await self._stage.strike()

    class House(Dependencies):
        """`Dependencies` whose displays may be stages."""

        errands = _Alias("tasks")

        def __init__(
            self, db: Any, stage: Any, errands: Any, rng: Any, now: Any, min_reveal_seconds: float
        ) -> None:
            super().__init__(db, self._display, errands, rng, now, min_reveal_seconds)
            self.stage = stage

        def _display(self, key: Any, message_ids: Any) -> Any:
            from bot.discord_ui.board.private_display import PrivateDisplay

            if key.channel_id is None:
                return PrivateDisplay()
            stage = self.stage(key, message_ids)
            return stage if "row" in signature(stage.show).parameters else StageDisplay(stage)

    return House


def _audience() -> type:
    from typing import Protocol

    class Audience(Protocol):
        """What a `Screen` shows its scenes to."""

        async def show(self, scene: Any) -> None: ...

        async def shown(self, scene: Any) -> None: ...

        async def abandon(self) -> None: ...

    return Audience


def _screen() -> type:
    from bot.tables.frame_queue import FrameQueue

    class Screen(FrameQueue):
        """A `FrameQueue` that reports to an `Audience`."""

        def __init__(self, house: Any, audience: Any, first: Any) -> None:
            display: Any = SimpleNamespace(show=lambda scene, *_: audience.show(scene))
            super().__init__(house, display, first)
            self._audience = audience
            self.clock = SimpleNamespace(
                min_reveal_seconds=house.min_reveal_seconds,
                deadline_for=lambda _: None,
                plan=lambda: None,
            )

        async def _attempt(self, frame: Any) -> bool:
            if shown := await super()._attempt(frame):
                super()._note_shown(frame)
            ended, self.ended = self.ended, False  # the audience decides when to stop
            if shown:
                await self._audience.shown(frame.scene)
            elif ended:
                await self._audience.abandon()
            return shown

        def _note_shown(self, frame: Any) -> None:
            """`_attempt` has done this, before it told the audience."""

    return Screen


_CLASSES = {
    "bot.tables.dependencies": {"House": _house},
    "bot.tables.frame_queue": {"Audience": _audience, "Screen": _screen},
    "cogs.help": {"Guidance": _guidance},
}


# Adapters, for what changed in more than its name. Each is given today's module.


def _adapt_client(module: Any) -> None:
    def get_cog(self: Any, name: str, /) -> Any:
        renamed = {"Guidance": "Help"}
        for module_name, names in NAMES.items():
            renamed |= names if module_name.startswith("cogs") else {}
        return self.cogs.get(name) or self.cogs.get(renamed.get(name))

    module.Pelman.get_cog = get_cog


def _adapt_services(module: Any) -> None:
    """Makes the services that the release did not have, if they are not given."""
    initialise = module.Services.__init__

    def __init__(
        self: Any,
        client: Any,
        db: Any,
        servers: Any,
        styles: Any,
        registry: Any,
        displays: Any,
        serves: Any,
        tournaments: Any = None,
        races: Any = None,
    ) -> None:
        from bot.discord_ui.races.race_message import RaceMessage
        from bot.discord_ui.tournament.display import ServerDisplay

        dependencies = getattr(registry, "_dependencies", None)
        if dependencies and tournaments is None:
            display = partial(ServerDisplay, client, db, servers, styles)
            tournaments = module.Tournaments(dependencies, registry, display)
        if dependencies and races is None:
            message = partial(RaceMessage, client, db, styles)
            races = module.Races(dependencies, registry, servers, message)
        initialise(
            self, client, db, servers, styles, registry, displays, serves, tournaments, races
        )

    module.Services.__init__ = __init__


def _adapt_channel_display(module: Any) -> None:
    """`Boards.stages` has the display of each open table, by the table's id."""
    display_class = module.ChannelDisplay
    initialise, close = display_class.__init__, display_class.close

    @wraps(initialise)
    def __init__(self: Any, *args: Any, **kwargs: Any) -> None:
        initialise(self, *args, **kwargs)
        self._displays.stages[self._key.id] = self.message.display = self

    @wraps(close)
    async def close_and_remove(self: Any) -> None:
        self._displays.stages.pop(self._key.id, None)
        await close(self)

    display_class.__init__, display_class.close = __init__, close_and_remove
    module.ChannelDisplays.stages = property(lambda self: vars(self).setdefault("stages", {}))


def _adapt_live_message(module: Any) -> None:
    """`id` can be set. `under_panels` is kept by the message's display, if it has one."""

    def set_id(self: Any, message_id: int | None) -> None:
        self.posted = self.posted._replace(message_id=message_id)

    def keeper(self: Any) -> Any:
        return getattr(self, "display", self)

    module.LiveMessage.id = module.LiveMessage.id.setter(set_id)
    module.LiveMessage.under_panels = property(
        lambda self: getattr(keeper(self), "_panel_below", False),
        lambda self, below: setattr(keeper(self), "_panel_below", below),
    )


def _adapt_label(module: Any) -> None:
    """Labels are made very often, so this replaces the constructor and does not wrap it."""

    def __new__(cls: Any, row: str, place: int | None = None, *, column: int | None = None) -> Any:
        if place is None and column is None:
            raise TypeError("Label() needs a row and a column")
        return tuple.__new__(cls, (row, column if place is None else place))

    module.Label.__new__ = staticmethod(__new__)


def _adapt_settings(module: Any) -> None:
    def settings_customise_sources(
        cls: type,
        settings_cls: type,
        init_settings: Any,
        env_settings: Any,
        dotenv_settings: Any,
        file_secret_settings: Any,
    ) -> tuple[Any, ...]:
        return (init_settings,)

    module.Settings.settings_customise_sources = classmethod(settings_customise_sources)


def _adapt_table(module: Any) -> None:
    from bot.tables.display import is_last
    from bot.tables.frame_queue import _Frame

    async def open(self: Any, unshown: Any, left_at: float) -> None:
        self._unshown = unshown
        await self.wake()
        if not unshown:
            self._frames.hold(self._current(), left_at)

    async def show(self: Any, scene: Any) -> None:
        await self.display.show(scene, self._scheduler.deadline_for(scene))

    async def shown(self: Any, scene: Any) -> None:
        if is_last(scene):
            await self.abandon()
        else:
            self._frames._note_shown(_Frame(scene, False, None))
            self._scheduler.plan()

    module.Table.open, module.Table.show, module.Table.shown = open, show, shown


def _adapt_timed_event(module: Any) -> None:
    event = module.TimedEvent
    event.NUDGE = event.PING
    event._member_map_["NUDGE"] = event.PING  # Python 3.13 has `_add_alias_` for this


def _adapt_help(module: Any) -> None:
    module.Help.board = _MovedCommand("cogs.play.board:MoveBoard", "board")


def _adapt_records(module: Any) -> None:
    module.Records.season = _MovedCommand("cogs.standings.seasons:Seasons", "season")


_ADAPTERS = {
    "bot.client": _adapt_client,
    "bot.discord_ui.board.channel_display": _adapt_channel_display,
    "bot.discord_ui.board.live_message": _adapt_live_message,
    "bot.discord_ui.cog": _adapt_services,
    "bot.game.labels": _adapt_label,
    "bot.settings": _adapt_settings,
    "bot.tables.table": _adapt_table,
    "bot.tables.timed_events": _adapt_timed_event,
    "cogs.help": _adapt_help,
    "cogs.standings.admin": _adapt_records,
}


# What applies the tables.


class _Alias:
    """A second name for a method or an attribute."""

    def __init__(self, path: str) -> None:
        self._path = path

    def __get__(self, instance: object, owner: type) -> Any:
        if instance is None:
            return getattr(owner, self._path, self)
        return attrgetter(self._path)(instance)

    def __set__(self, instance: object, value: object) -> None:
        parent, _, name = self._path.rpartition(".")
        setattr(attrgetter(parent)(instance) if parent else instance, name, value)


class _MovedCommand:
    """A command that another cog has now."""

    def __init__(self, cog: str, name: str) -> None:
        self._cog, self._name = cog, name

    def __get__(self, instance: Any, owner: type) -> Any:
        cog = _find(self._cog)
        return getattr(cog if instance is None else cog(instance.services), self._name)


def _find(name: str, module_name: str = "") -> Any:
    named_module, _, attribute = name.rpartition(":")
    return getattr(import_module(named_module or module_name), attribute)


def _with_old_keywords(function: Any, renamed: dict[str, str]) -> Any:
    """`function`, taking old and new keywords. Its signature has the old ones, as released."""
    if isinstance(function, classmethod | staticmethod):
        return type(function)(_with_old_keywords(function.__func__, renamed))

    def rename(kwargs: dict[str, Any]) -> dict[str, Any]:
        # An old keyword replaces the new one, because `dataclasses.replace` passes both.
        kept = {name: value for name, value in kwargs.items() if name not in renamed}
        return kept | {new: kwargs[old] for old, new in renamed.items() if old in kwargs}

    def call(*args: Any, **kwargs: Any) -> Any:
        return function(*args, **rename(kwargs)) if kwargs else function(*args)

    async def call_async(*args: Any, **kwargs: Any) -> Any:
        return await (function(*args, **rename(kwargs)) if kwargs else function(*args))

    wrapper: Any = wraps(function)(call_async if iscoroutinefunction(function) else call)
    old_names, current = {new: old for old, new in renamed.items()}, signature(function)
    parameters = [
        p.replace(name=old_names.get(p.name, p.name)) for p in current.parameters.values()
    ]
    wrapper.__signature__ = current.replace(parameters=parameters)
    return wrapper


@cache
def _old_value(module_name: str, name: str) -> Any:
    if make := _CLASSES.get(module_name, {}).get(name):
        return make()
    value = _find(NAMES[module_name][name], module_name)
    renamed = KEYWORDS.get(module_name, {}).get(name)
    return _with_old_keywords(value, renamed) if renamed else value


def _missing_attribute(module: ModuleType, name: str) -> Any:
    """The module's `__getattr__`. An old name is looked up only when a program uses it."""
    old_names = [*NAMES.get(module.__name__, ()), *_CLASSES.get(module.__name__, ())]
    if name in old_names:
        return _old_value(module.__name__, name)
    if name == "__all__":
        return [each for each in vars(module) if not each.startswith("_")] + old_names
    if f"{module.__name__}.{name}" in MODULES:
        return import_module(f"{module.__name__}.{name}")
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")


def _add_old_names(module: ModuleType) -> None:
    module_name = module.__name__
    vars(module)["__getattr__"] = partial(_missing_attribute, module)
    if adapt := _ADAPTERS.get(module_name):
        adapt(module)
    for owner_name, renamed in MEMBERS.items():
        if owner_name.startswith(f"{module_name}:"):
            for old, new in renamed.items():
                setattr(getattr(module, owner_name.partition(":")[2]), old, _Alias(new))
    for path, renamed in KEYWORDS.get(module_name, {}).items():
        class_name, _, name = path.rpartition(".")
        owner = getattr(module, class_name) if class_name else module
        if path not in NAMES.get(module_name, ()):
            setattr(owner, name, _with_old_keywords(vars(owner)[name], renamed))


class _Loader:
    """Imports a module with its own loader, and then calls `finish`."""

    def __init__(self, loader: Any, finish: Callable[[ModuleType], None]) -> None:
        self._loader, self._finish = loader, finish

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: ModuleType) -> None:
        self._loader.exec_module(module)
        self._finish(module)


class _Finder:
    """Finds an old module, which is the same object as today's, and those that need old names."""

    changed = frozenset(
        [*NAMES, *KEYWORDS, *_CLASSES, *_ADAPTERS]
        + [name.partition(":")[0] for name in MEMBERS]
        + [name.rpartition(".")[0] for name in MODULES]
    )

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MODULES:
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        spec = PathFinder.find_spec(name, path) if name in self.changed else None
        if spec:
            spec.loader = _Loader(spec.loader, _add_old_names)  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MODULES[module.__name__])


def install() -> None:
    sys.meta_path.insert(0, _Finder())
    if "cogs" in sys.modules:  # it is being imported, and is what has imported `bot`
        _add_old_names(sys.modules["cogs"])
