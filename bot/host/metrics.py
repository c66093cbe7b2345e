"""Metrics for Prometheus, read from the client when they are asked for."""

import math
from collections.abc import Callable, Iterator

from prometheus_client import CollectorRegistry, Metric, ProcessCollector
from prometheus_client.core import CounterMetricFamily as Counter
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.registry import Collector

from bot.client import Pelman
from bot.commands.cog import Services
from bot.races.rules.racing import RaceKind
from bot.tables.kinds import ORDINARY
from bot.tournaments.live.opener import TOURNAMENT


def registry(client: Callable[[], Pelman]) -> CollectorRegistry:
    collectors = CollectorRegistry()
    ProcessCollector(registry=collectors)
    collectors.register(_ClientMetrics(client))
    return collectors


def connected_shards(client: Pelman) -> dict[int, bool]:
    """Returns whether each shard of this process is connected, including any not yet started."""
    launched = client.shards
    return {
        shard: shard in launched and not launched[shard].is_closed()
        for shard in client.shard_ids or range(client.shard_count or 1)
    }


class _ClientMetrics(Collector):
    def __init__(self, client: Callable[[], Pelman]) -> None:
        self._client = client

    def collect(self) -> Iterator[Metric]:
        client = self._client()
        yield Gauge("pelman_servers", "Servers on this process's shards", len(client.guilds))
        yield Gauge(
            "pelman_requests_waiting", "Requests delayed by the rate limit", client.pacer.waiting
        )

        answers = Counter("pelman_requests", "Answers from Discord's API", labels=["status"])
        for status, count in sorted(client.pacer.statuses.items()):
            answers.add_metric([str(status)], count)
        yield answers

        up = Gauge("pelman_gateway_up", "Whether the shard is connected", labels=["shard"])
        for shard, connected in connected_shards(client).items():
            up.add_metric([str(shard)], connected)
        yield up

        delay = Gauge(
            "pelman_gateway_latency_seconds", "Time to answer a heartbeat", labels=["shard"]
        )
        for shard, seconds in client.latencies:
            if math.isfinite(seconds):
                delay.add_metric([str(shard)], seconds)
        yield delay

        if services := client.services:
            yield Gauge("pelman_tables", "Open lobbies and games", services.registry.count)
            yield Gauge("pelman_parties", "Parties in progress", services.parties.count)
            yield Counter("pelman_flips", "Accepted flips", services.registry.flips)
            yield Gauge(
                "pelman_database_up", "Whether the last write worked", not services.db.failing
            )
            yield _finished_games(services)


def _finished_games(services: Services) -> Metric:
    tables, boards = services.registry.finished, services.races.finished
    counts = {"table": tables[ORDINARY], "tournament": tables[TOURNAMENT]}
    counts |= {kind.value: boards[kind] for kind in RaceKind}
    counts["party"] = services.parties.finished
    games = Counter("pelman_games_finished", "Games that have ended", labels=["kind"])
    for kind, count in counts.items():
        games.add_metric([kind], count)
    return games
