"""Spreads a batch over the cores, in order and with flat memory."""

import ctypes
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import chain, islice
from types import ModuleType
from typing import Any, TypeVar

import cv2
from threadpoolctl import threadpool_limits

from writerid_gui.casework.running.events import PAUSE, Failure, Operation, Progress
from writerid_gui.casework.running.lending import Channel, Lender
from writerid_gui.errors import WriterIdError

Item = TypeVar("Item")
Result = TypeVar("Result")

_WORTH_PROCESSES = 8
_MOST_WORKERS = 8
_POLL_SECONDS = 0.1
_function: Callable[[Any], Any]
_line: Channel
_may_fan_out = ContextVar("may fan out", default=True)
_hiding = threading.Lock()


@contextmanager
def in_this_process() -> Iterator[None]:
    """Work that is run inside starts no workers."""
    token = _may_fan_out.set(False)
    try:
        yield
    finally:
        _may_fan_out.reset(token)


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_WORKERS)


def fan_out(
    function: Callable[[Item], Result], items: Iterable[Item]
) -> Generator[tuple[Item, Result | Failure] | None, None, None]:
    """Each item with its result or failure. None is a pause, in which the caller may cancel.

    `function` must be picklable; it is sent to each worker once. An item that is itself a
    `Failure` passes through in its place. `str(item)` names an item in messages.
    """
    items = iter(items)
    first = list(islice(items, _WORTH_PROCESSES))
    if len(first) < _WORTH_PROCESSES or cores() == 1 or not _may_fan_out.get():
        for item in chain(first, items):
            yield item, _attempt(function, item)
    else:
        yield from _in_processes(function, chain(iter(first), items))


def gather(
    text: str, function: Callable[[Item], Result], items: Iterable[Item], total: int
) -> Operation[list[Result | None]]:
    """All results of `fan_out`, with progress; a failure is yielded and leaves None."""
    results: list[Result | None] = []
    for outcome in fan_out(function, items):
        if outcome:
            if isinstance(outcome[1], Failure):
                yield outcome[1]
            results.append(None if isinstance(outcome[1], Failure) else outcome[1])
        yield Progress(text, len(results), total)
    return results


def apart(name: str, function: Callable[[], Result]) -> Operation[Result]:
    """One picklable call, in a process of its own. `name` stands for it in messages."""
    for outcome in _in_processes(_Call.make, iter([_Call(name, function)])):
        if outcome is None:
            yield PAUSE
        else:
            result = outcome[1]
    if isinstance(result, Failure):
        raise WriterIdError(result.message)
    return result


@dataclass(frozen=True)
class _Call:
    name: str
    function: Callable[[], Any]

    def make(self) -> Any:
        return self.function()

    def __str__(self) -> str:
        return self.name


def _attempt(function: Callable[[Item], Result], item: Item) -> Result | Failure:
    if isinstance(item, Failure):
        return item
    try:
        return function(item)
    except WriterIdError as error:
        return Failure(str(error))
    except Exception as error:  # one page's fault must not end the batch
        return Failure(f"{item} could not be processed ({type(error).__name__}: {error}).")


def _in_processes(
    function: Callable[[Item], Result], items: Iterator[Item]
) -> Iterator[tuple[Item, Result | Failure] | None]:
    context = multiprocessing.get_context("spawn")
    # The function holds the model. Sent down each worker's pipe, it would start them one at a
    # time, and nothing could be cancelled meanwhile.
    data = pickle.dumps(function)
    shared = context.RawArray("B", len(data))
    ctypes.memmove(shared, data, len(data))
    starting = nullcontext if b"__main__" in data else _without_main_script
    del data

    def start() -> tuple[ProcessPoolExecutor, Lender]:
        lender = Lender(context)
        pool = ProcessPoolExecutor(cores(), context, _become_worker, (shared, lender.line))
        return pool, lender

    pool, lender = start()
    waiting: deque[Item] = deque()
    running: deque[Future[Result | Failure]] = deque()
    alone = False
    try:
        while True:
            waiting.extend(islice(items, 3 * cores() - len(waiting)))
            if not waiting:
                return
            try:
                for item in islice(waiting, len(running), 1 if alone else None):
                    pickled = lender.pickled(item)
                    with starting():
                        running.append(pool.submit(_work, pickled))
                while not wait([running[0]], _POLL_SECONDS).done:
                    yield None
                result = running.popleft().result()
            except (BrokenProcessPool, OSError):  # the latter if it breaks while a worker starts
                # Any running item may be the cause, so the first is tried again by itself.
                _end_broken(pool)
                lender.close()
                pool, lender = start()
                running.clear()
                if not alone:
                    alone = True
                    continue
                result = Failure(f"{waiting[0]}: the worker process died, perhaps out of memory.")
            alone = False
            yield waiting.popleft(), result
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        lender.close()


def _end_broken(pool: ProcessPoolExecutor) -> None:
    """The pool overlooks a worker that started just as it broke, and would wait for it for ever."""
    for worker in pool._processes.values():  # Python has `kill_workers` only from 3.14
        worker.kill()
    pool.shutdown()


@contextmanager
def _without_main_script() -> Iterator[None]:
    """A worker that starts in here does not first run the user's script again from its top."""
    with _hiding:
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = main


def _become_worker(pickled: Any, line: Channel) -> None:
    global _function, _line
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _function, _line = pickle.loads(pickled), line
    cv2.setNumThreads(1)
    threadpool_limits(1)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(pickled: bytes) -> Any:
    return _attempt(_function, _line.unpickled(pickled))
