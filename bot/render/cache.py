"""Caches what is slow to draw, within a number of bytes."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import wraps
from threading import Lock
from typing import Generic, TypeVar, TypeVarTuple

from cachetools import LRUCache

_Value = TypeVar("_Value")
_Arguments = TypeVarTuple("_Arguments")


class ByteCache(Generic[_Value]):
    """A decorator that keeps the results of several functions in one `LRUCache`, for any thread."""

    def __init__(self, limit: int, weigh: Callable[[_Value], int]) -> None:
        self.misses = 0
        self._values: LRUCache[Hashable, _Value] = LRUCache(limit, weigh)
        self._lock = Lock()

    @property
    def held(self) -> int:
        """The bytes in the cache."""
        return int(self._values.currsize)

    @property
    def limit(self) -> int:
        """The most bytes that the cache holds. Setting it empties the cache."""
        return int(self._values.maxsize)

    @limit.setter
    def limit(self, limit: int) -> None:
        self._values = LRUCache(limit, self._values.getsizeof)

    def __call__(self, make: Callable[[*_Arguments], _Value]) -> Callable[[*_Arguments], _Value]:
        @wraps(make)
        def cached(*arguments: *_Arguments) -> _Value:
            key = make, arguments
            try:
                with self._lock:
                    return self._values[key]
            except KeyError:
                value = make(*arguments)  # outside the lock, so that no other table waits for it
            with self._lock, suppress(ValueError):  # raised for a value larger than the limit
                self.misses += 1
                self._values[key] = value
            return value

        return cached
