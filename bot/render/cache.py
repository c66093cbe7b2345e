"""Keeps what is slow to draw, within a number of bytes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import Generic, TypeVar, TypeVarTuple

_Value = TypeVar("_Value")
_Arguments = TypeVarTuple("_Arguments")


class ByteCache(Generic[_Value]):
    """A decorator like `lru_cache`, but its limit is in bytes and many functions may share it."""

    def __init__(self, limit: int, weigh: Callable[[_Value], int]) -> None:
        self.limit = limit
        self.held = 0
        self.misses = 0
        self._weigh = weigh
        self._values: OrderedDict[Hashable, _Value] = OrderedDict()
        self._lock = Lock()

    def __call__(self, make: Callable[[*_Arguments], _Value]) -> Callable[[*_Arguments], _Value]:
        @wraps(make)
        def cached(*arguments: *_Arguments) -> _Value:
            key = make, arguments
            with self._lock:
                if (value := self._values.get(key)) is not None:
                    self._values.move_to_end(key)
                    return value
            # Outside the lock, so that one slow drawing holds up no other table.
            value = make(*arguments)
            self._keep(key, value)
            return value

        return cached

    def _keep(self, key: Hashable, value: _Value) -> None:
        with self._lock:
            self.misses += 1
            if key not in self._values:
                self._values[key] = value
                self.held += self._weigh(value)
            while self.held > self.limit:
                self.held -= self._weigh(self._values.popitem(last=False)[1])
