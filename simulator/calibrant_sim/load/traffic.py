"""Concurrent examinees who send their evidence, answer their items and retry what fails."""

import asyncio
import gc
import random
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from secrets import token_hex
from time import perf_counter, process_time
from typing import Any

import orjson
from pydantic import Field
from uvicorn.loops.auto import auto_loop_factory

from calibrant.client.connection import path
from calibrant.engine.inputs.fields import Input
from calibrant_sim.load.exam import Exam
from calibrant_sim.load.ledger import Ledger
from calibrant_sim.load.wire import Server


class Pace(Input):
    """Examinees arrive until `seconds` or `examinees` run out, and then finish their tests."""

    seconds: float = Field(default=10, gt=0, le=86_400)
    examinees: int = Field(default=1_000_000, ge=1, le=10_000_000)
    connections: int = Field(default=64, ge=1, le=10_000)
    rate: float | None = Field(default=None, gt=0, le=100_000)
    """Examinees a second. Without it, each connection takes one after another."""
    think: float = Field(default=0, ge=0, le=600)
    """The mean seconds before an answer, drawn evenly from 0 to twice this."""
    drop_out: float = Field(default=0, ge=0, le=1)
    """The share of examinees who leave an item unanswered and go."""
    retry_seconds: float = Field(default=30, gt=0, le=3600)
    timeout: float = Field(default=10, gt=0, le=3600)

    @property
    def assignment_seconds(self) -> float:
        """Short, so that the places of drop-outs come free within the run."""
        return 5 + 2 * self.think


@dataclass
class Measures:
    latencies: "array[float]" = field(default_factory=lambda: array("d"))
    """Of each acknowledged request, from when it was due, and so with its waits and retries."""
    errors: Counter[str] = field(default_factory=Counter)
    """Attempts that failed, by cause."""
    abandoned: int = 0
    turned_away: int = 0
    seconds: float = 0.0
    cpu_seconds: float = 0.0

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds


class Traffic:
    """Examinees take turns among the calibrations, and requests among the URLs."""

    def __init__(
        self, urls: Sequence[str], key: str, ledgers: Sequence[Ledger], exam: Exam, pace: Pace
    ) -> None:
        self._servers = [Server(url, key, pace.timeout) for url in urls]
        self._turns = cycle(range(len(urls)))
        self._ledgers = [
            (ledger, path("calibrations", ledger.calibration, "examinees").encode())
            for ledger in ledgers
        ]
        self._exam = exam
        self._pace = pace
        self._random = random.Random(exam.seed)
        self._prefix = token_hex(3)
        self._slots = asyncio.Semaphore(pace.connections)
        self._stopped = False
        self.measures = Measures()

    def run(self) -> Measures:
        # A full collection would stop this process for longer than a request takes.
        gc.freeze()
        try:
            with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
                runner.run(self._run())
        finally:
            gc.unfreeze()
        return self.measures

    def stop(self) -> None:
        """Let no more examinees arrive. May be called from another thread."""
        self._stopped = True

    async def _run(self) -> None:
        pace, start, cpu = self._pace, perf_counter(), process_time()
        numbers = self._numbers(start)
        try:
            async with asyncio.TaskGroup() as tasks:
                if pace.rate is None:
                    for _ in range(pace.connections):
                        tasks.create_task(self._one_after_another(numbers))
                else:
                    for number in numbers:
                        due = start + number / pace.rate
                        await asyncio.sleep(due - perf_counter())
                        tasks.create_task(self._sit(number, due))
        finally:
            for server in self._servers:
                server.close()
        self.measures.seconds = perf_counter() - start
        self.measures.cpu_seconds = process_time() - cpu

    def _numbers(self, start: float) -> Iterator[int]:
        pace = self._pace
        for number in range(pace.examinees):
            arrives = perf_counter() - start if pace.rate is None else number / pace.rate
            if arrives >= pace.seconds or self._stopped:
                return
            yield number

    async def _one_after_another(self, numbers: Iterator[int]) -> None:
        for number in numbers:
            await self._sit(number, perf_counter())

    async def _sit(self, number: int, due: float) -> None:
        pace, draw = self._pace, self._random.random
        ledger, examinees = self._ledgers[number % len(self._ledgers)]
        theta, evidence = self._exam.cast[number % len(self._exam.cast)]
        examinee = f"{self._prefix}-{number}"
        url = b"%b/%b" % (examinees, examinee.encode())
        state = await self._put(url, evidence, due)
        if state is None:
            ledger.unsure_arrivals += 1
            return
        ledger.arrivals.append(examinee)
        turns = state["remaining"]
        self.measures.turned_away += not turns
        for _ in range(int(draw() * turns) if draw() < pace.drop_out else turns):
            item = state["next_item"]
            if item is None:
                return
            held_until, due = due + pace.assignment_seconds, perf_counter()
            if pace.think:
                due += 2 * pace.think * draw()
                await asyncio.sleep(due - perf_counter())
            score = self._exam.scores.draw(theta, item, draw())
            body = self._exam.answer(item, score, draw())
            state = await self._put(b"%b/responses/%b" % (url, item.encode()), body, due)
            if state is None:
                ledger.unsure_answers[item] += 1
                return
            ledger.answers.append((examinee, item, score))
            if perf_counter() > held_until:
                ledger.late_answers[item] += 1

    async def _put(self, url: bytes, body: bytes, due: float) -> Any:
        """The examinee's state, or None if the request is refused or its time runs out."""
        measures, servers = self.measures, self._servers
        due = min(due, perf_counter())  # a timer may fire up to a millisecond early
        deadline = due + self._pace.retry_seconds
        turn, failures = next(self._turns), 0
        while True:
            pause = 0
            try:
                async with self._slots:
                    if perf_counter() > deadline:
                        break
                    reply = await servers[(turn + failures) % len(servers)].put(url, body)
            except OSError as error:
                measures.errors[type(error).__name__] += 1
            else:
                if reply.status == 200:
                    measures.latencies.append(perf_counter() - due)
                    return orjson.loads(reply.body)
                measures.errors[f"HTTP {reply.status}"] += 1
                if reply.status < 500 and reply.status != 429:
                    break
                pause = reply.retry_after
            failures += 1
            # Another URL is tried at once, and the same one only after a pause.
            if failures % len(servers) == 0:
                backoff = pause + self._random.random() * min(1, 0.05 * failures)
                await asyncio.sleep(min(backoff, deadline - perf_counter()))
        measures.abandoned += 1
        return None
