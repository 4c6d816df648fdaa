"""Run independent tasks on this machine's cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from typing import TypeVar

from threadpoolctl import threadpool_limits

from calibrant.errors import Invalid

Task = TypeVar("Task")
Result = TypeVar("Result")


def run_tasks(
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Iterator[Result]:
    """Yield each task's result as it finishes. Without `jobs`, all cores are used."""
    jobs = min(jobs or os.cpu_count() or 1, len(tasks))
    if jobs <= 1 and not scheduler:
        yield from (_on_one_thread(work, task) for task in tasks)
        return
    with _dask(scheduler) if scheduler else _processes(jobs) as executor:
        futures = [executor.submit(_on_one_thread, work, task) for task in tasks]
        yield from (future.result() for future in as_completed(futures))


def _on_one_thread(work: Callable[[Task], Result], task: Task) -> Result:
    # More threads would only contend with the other jobs, and could change a sum's last digit.
    with threadpool_limits(1):
        return work(task)


@contextmanager
def _processes(jobs: int) -> Iterator[Executor]:
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _end_with_parent)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with_parent() -> None:
    """Let Ctrl-C end a worker at once and quietly, and leave no worker behind a killed parent."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _dask(scheduler: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise Invalid(
            "dask_missing", "--scheduler needs Dask: pip install 'calibrant[dask]'."
        ) from None
    with Client(scheduler, set_as_default=False) as client:  # type: ignore[no-untyped-call]
        yield client.get_executor(pure=False)
