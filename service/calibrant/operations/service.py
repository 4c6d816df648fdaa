"""The parts of a running service, and their start and end."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from calibrant.engine.learning.population import Population
from calibrant.engine.review.reference import Reference
from calibrant.operations import garbage
from calibrant.operations.keyring import Keyring
from calibrant.operations.metrics import Metrics
from calibrant.operations.refitting import Refitter
from calibrant.operations.sweeping import Sweeper
from calibrant.schemas.views import Waiting
from calibrant.store.database import Database
from calibrant.store.probe import WriteProbe
from calibrant.store.writer import Writer


class Service:
    def __init__(
        self, database: Database, admin_key: str | None, queue_limit: int, stuck_seconds: float
    ) -> None:
        self.database = database
        self.keyring = Keyring(database, admin_key)
        self.metrics = Metrics()
        self.writer = Writer(database, queue_limit, stuck_seconds, self.metrics.count)
        self.refitter = Refitter(database, self.writer)
        self.sweeper = Sweeper(database)
        self.write_probe = WriteProbe(database)
        self.loading = asyncio.Lock()  # one file of responses at a time, which bounds the memory
        self.reporting = asyncio.Lock()  # and one report, or other read of many responses
        # By calibration number: the last reference for statistics, and what it was made from.
        self.references: dict[int, tuple[int, Population, Reference]] = {}
        # By calibration number: the work that waits, with the creation time and version it is of.
        self.waiting: dict[int, tuple[tuple[float, int], Waiting]] = {}
        # By calibration, one correction at a time: each would make the other's survey useless.
        self.correcting: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self.warming = asyncio.create_task(self.writer.load_running())
        upkeep = (
            self.writer.tend(),
            self.writer.keep_up(),
            self.refitter.tend(),
            self.sweeper.tend(),
        )
        collecting = garbage.tend(self.writer.seconds_since_exam)
        tasks = [self.warming, *map(asyncio.create_task, (*upkeep, collecting))]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            self.refitter.close()
            self.sweeper.close()
            await self.writer.close()
