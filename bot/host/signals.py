"""Turns a request to stop into a cancellation or an exception, so that every `finally` runs."""

import asyncio
import signal
from collections.abc import Callable, Coroutine

# Windows sends SIGBREAK for Ctrl+Break, and service managers there use it to ask for a stop.
_NAMES = ("SIGINT", "SIGTERM", "SIGBREAK")


def run_until_stopped(
    main: Callable[[], Coroutine[None, None, None]],
    new_loop: Callable[[], asyncio.AbstractEventLoop] | None = None,
) -> None:
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(_cancel_on_signal(main))


def interrupt_on_signal() -> None:
    """Makes a request to stop, or the loss of the terminal, act like Ctrl+C.

    Otherwise a half-made copy of the database would stay.
    """
    for number in (getattr(signal, name) for name in (*_NAMES, "SIGHUP") if hasattr(signal, name)):
        if signal.getsignal(number) is signal.SIG_DFL:  # `nohup` has set it to be ignored
            signal.signal(number, signal.default_int_handler)


async def _cancel_on_signal(main: Callable[[], Coroutine[None, None, None]]) -> None:
    loop = asyncio.get_running_loop()
    task = loop.create_task(main())

    def stop() -> None:
        # Ctrl+C can arrive twice, from the terminal and from a parent such as make.
        if not task.cancelling():
            task.cancel()

    for number in (getattr(signal, name) for name in _NAMES if hasattr(signal, name)):
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    await asyncio.wait([task])
    if not task.cancelled():
        task.result()
