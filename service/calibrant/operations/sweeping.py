"""Removing deleted calibrations' rows, in transactions so short that exams go on between them."""

import asyncio
import time
from contextlib import suppress
from functools import partial

from calibrant.errors import Refusal
from calibrant.store import deletion
from calibrant.store.database import Database

_LOOK_EVERY = 10.0  # seconds between looks for what a killed replica left
_REST = 0.25  # after each slice, as a share of the time it took: SQLite has only one writer


class Sweeper:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._sweeps: dict[int, asyncio.Task[None]] = {}  # by the calibration's number

    async def finish(self, patience: float | None = None) -> set[int]:
        """Returns the calibrations that still have rows after `patience` seconds. It goes on."""
        unfinished = await self._database.read(deletion.unfinished)
        for number, hidden_id in unfinished.items():
            if number not in self._sweeps:
                self._sweeps[number] = asyncio.create_task(self._sweep(number, hidden_id))
        if self._sweeps:
            await asyncio.wait(self._sweeps.values(), timeout=patience)
            unfinished = await self._database.read(deletion.unfinished)
        return set(unfinished)

    async def tend(self) -> None:
        while True:
            with suppress(Refusal):
                await self.finish()
            await asyncio.sleep(_LOOK_EVERY)

    def close(self) -> None:
        for task in self._sweeps.values():
            task.cancel()

    async def _sweep(self, number: int, hidden_id: str) -> None:
        database = self._database
        try:
            with suppress(Refusal):  # an outage, after which the next look goes on
                for part in deletion.parts(number, hidden_id):
                    await self._empty(number, part)
                await database.write(partial(deletion.delete_the_rest, number=number))
                await asyncio.to_thread(database.scrub)
        finally:
            del self._sweeps[number]

    async def _empty(self, number: int, part: deletion.Part) -> None:
        read, write, after = self._database.read, self._database.write, 0
        while end := await read(partial(deletion.end_of_slice, part=part, after=after)):
            began = time.monotonic()
            await write(
                partial(deletion.delete_slice, number=number, part=part, after=after, end=end)
            )
            await asyncio.sleep(_REST * (time.monotonic() - began))
            after = end
