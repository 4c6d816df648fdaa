"""The servers under a benchmark: their processor time and memory, and a throwaway PostgreSQL."""

import re
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.postgres import Postgres


def cpu_seconds(pids):
    """Of these processes and their descendants, living or ended."""
    total = 0.0
    for pid in pids:
        parent = psutil.Process(pid)
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
    return total


def megabytes(pid):
    return psutil.Process(pid).memory_info().rss / 2**20


def peak_megabytes(pid):
    """It needs Linux."""
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


@contextmanager
def postgresql():
    """A throwaway server with its default settings, which sync every commit, and its process id."""
    server = Postgres()
    try:
        yield server, int((server.folder / "data" / "postmaster.pid").read_text().split()[0])
    finally:
        server.close()
