"""How long to wait before something that failed is tried again."""

from collections.abc import Sequence


def retry_delay(delays: Sequence[float], earlier_failures: int) -> float:
    """The first of `delays` after the first failure, and so on. The last one repeats."""
    return delays[min(earlier_failures, len(delays) - 1)]
