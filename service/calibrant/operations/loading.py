"""Loading a file of responses, in transactions so short that exams go on between them.

Every examinee is first checked against what is stored. The new rows are then staged, where no read
shows them, and one fact, `LoadCounted`, makes them all count. An exam or a correction that touches
a staged row wins, and the load is dropped. The loader or the next load deletes what is left.
"""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from calibrant.engine.facts.loads import LoadCleared
from calibrant.engine.items.keys import options_of
from calibrant.engine.learning.cohorts import Lesson
from calibrant.engine.loading import dropping, staging
from calibrant.engine.loading.comparing import Sitting, compare
from calibrant.engine.loading.staging import Staged
from calibrant.errors import Invalid, Refusal
from calibrant.formats.responses.keys import Keys, keys_of
from calibrant.formats.responses.upload import ResponseUpload
from calibrant.operations.ids import check_new_ids
from calibrant.operations.reading import in_turn
from calibrant.operations.service import Service
from calibrant.schemas.files import Upload
from calibrant.schemas.loads import ResponsesLoaded
from calibrant.store import audit, erasure, staged
from calibrant.store.append import Author
from calibrant.store.commit import Transaction
from calibrant.store.series import Series

# A load that another replica began is taken for dead if it stores nothing for this long.
_SILENCE = 3.0
_MOST_WAITS = 100


@dataclass
class _Survey:
    """What the file would add, found before anything is stored."""

    runs: list[range] = field(default_factory=list)  # those with something to add
    examinees: int = 0
    responses: int = 0
    counted: Counter[str] = field(default_factory=Counter)  # by item
    unchanged: int = 0
    erased: int = 0  # examinees
    left_out: int = 0
    first_left_out: int | None = None  # a row

    @property
    def warnings(self) -> list[str]:
        found = []
        if self.first_left_out is not None:
            found.append(
                f"Left out: {self.left_out:,} responses, the first in row {self.first_left_out}. "
                "Their examinees are not stored, and the file has no operational response or "
                "ability estimate for them."
            )
        if self.erased:
            found.append(f"Left out: {self.erased:,} examinees whose ids have been erased.")
        return found


async def load(
    service: Service, author: Author, calibration_id: str, file: Upload, dry_run: bool
) -> ResponsesLoaded:
    keys = await service.writer.submit(calibration_id, _keys)  # which refuses a wrong id at once
    async with service.loading:
        loader = _Loader(
            service, calibration_id, await in_turn(lambda: ResponseUpload(*file, keys))
        )
        loaded = await loader.load(author, dry_run)
        del loader  # the fits need the memory
        if not dry_run:
            await service.refitter.finish(calibration_id)
    return loaded


def _keys(transaction: Transaction) -> Keys:
    bank, pool = transaction.calibration.bank, transaction.calibration.items
    keyed = ((item_id, key) for item_id, key in bank.field("key").items() if key)
    of_bank = {item_id: options_of(key) for item_id, key in keyed if bank.max_score(item_id) == 1}
    # By the key as it was first given, so that a file sent again has the scores that are stored.
    pretest = [item.definition if item.definition.key else item.described for item in pool.values()]
    return {**keys_of(pretest), **of_bank}


class _Loader:
    def __init__(self, service: Service, calibration_id: str, upload: ResponseUpload) -> None:
        self.service, self.id, self.upload = service, calibration_id, upload
        self._submit = Series(service.writer, calibration_id).submit

    async def load(self, author: Author, dry_run: bool) -> ResponsesLoaded:
        survey = _Survey()
        for run in self.upload.runs():
            await self._submit(partial(self._survey, run, survey))
        if survey.runs and not dry_run:
            totals = await self._store(survey, author)
            survey.examinees, survey.responses = len(totals.examinees), totals.stored
            survey.counted = totals.counted
        elif survey.left_out and not (survey.runs or survey.unchanged):
            raise Invalid("no_operational_items", f"Nothing was loaded. {survey.warnings[0]}")
        return ResponsesLoaded(
            examinees=survey.examinees,
            responses=survey.responses,
            counted=survey.counted.total(),
            counted_by_item=survey.counted,
            unchanged=survey.unchanged,
            left_out=survey.left_out,
            warnings=self.upload.notes + survey.warnings,
        )

    def _survey(self, run: range, survey: _Survey, transaction: Transaction) -> None:
        sittings, state, adds = self._sittings(run, transaction), transaction.calibration, False
        check_new_ids([sitting.id for sitting in sittings], state.by_id)
        survey.erased += len(run) - len(sittings)
        for sitting in sittings:
            examinee, arrival, scores = news = compare(state, sitting)
            if examinee or arrival:
                survey.responses += len(scores)
                survey.counted.update(staging.would_count(state, sitting, news))
            if examinee is not None:
                survey.unchanged += len(sitting.scores) - len(scores)
                adds |= bool(scores)
            elif arrival is not None:
                survey.examinees += 1
                adds = True
            elif scores:
                survey.left_out += len(scores)
                row = sitting.first_row
                survey.first_left_out = min(survey.first_left_out or row, row)
        if adds:
            survey.runs.append(run)

    async def _store(self, survey: _Survey, author: Author) -> Staged:
        if earlier := await self._abandoned_load():
            await self._clear(earlier)
        source = await self._submit(lambda t: staging.begin(t.calibration, survey.examinees))
        totals = Staged()
        try:
            for run in survey.runs:
                before = len(totals.examinees)
                totals.add(await self._submit(partial(self._stage, source, run, before)))
            await self._count(source, totals, author)
        except Refusal:
            with suppress(Refusal):  # the next load clears what this one can't
                await self._clear(source)
            raise
        return totals

    def _stage(self, source: str, run: range, before: int, transaction: Transaction) -> Staged:
        sittings = self._sittings(run, transaction)
        return staging.stage(transaction.calibration, source, sittings, before)

    async def _count(self, source: str, totals: Staged, author: Author) -> None:
        settings, learns = await self._submit(
            lambda t: (t.calibration.settings, t.calibration.learns)
        )
        lesson = None
        if learns and totals.examinees:
            lesson = await asyncio.to_thread(Lesson.of, totals.examinees, settings)

        def work(transaction: Transaction) -> None:
            staging.count(transaction.calibration, source, totals, lesson)
            detail = {"examinees": len(totals.examinees), "responses": totals.stored}
            connection, key_id = transaction.connection, str(author.key_id)
            audit.record(connection, key_id, "load_responses", self.id, source=source, **detail)

        await self._submit(work, author)

    async def _abandoned_load(self) -> str | None:
        """The source of a load that never came to count. One that is under way is waited for."""

        def look(transaction: Transaction) -> tuple[str | None, bool]:
            load = transaction.calibration.loads.current
            return (load.source, load.dropped) if load else (None, True)

        source, before = None, None
        for _ in range(_MOST_WAITS):
            source, is_over = await self._submit(look)
            if is_over or (stored := await self._stretches()) == before:
                break
            before = stored
            await asyncio.sleep(_SILENCE)
        return source

    async def _clear(self, source: str) -> None:
        def if_current(work: Callable[[Transaction], None], transaction: Transaction) -> None:
            load = transaction.calibration.loads.current
            if load is not None and load.source == source:
                work(transaction)

        def delete(stretch: tuple[int, int], transaction: Transaction) -> None:
            staged.delete_stretch(transaction.connection, transaction.number, source, stretch)

        await self._submit(partial(if_current, lambda t: dropping.drop(t.calibration)))
        for stretch in await self._stretches():
            await self._submit(partial(if_current, partial(delete, stretch)))
        await self._submit(partial(if_current, lambda t: t.calibration.record(LoadCleared())))

    async def _stretches(self) -> list[tuple[int, int]]:
        number = await self._submit(lambda transaction: transaction.number)
        return await self.service.database.read(lambda db: list(staged.stretches(db, number)))

    def _sittings(self, run: range, transaction: Transaction) -> list[Sitting]:
        """Without those who were erased, unless an exam has used their id since."""
        ids, stored = self.upload.ids[run.start : run.stop], transaction.calibration.by_id
        transaction.cache.fetch(ids)
        unknown = [each for each in ids if each not in stored]
        erased = erasure.erased_among(transaction.cache.history, unknown)
        return [sitting for sitting in self.upload.sittings(run) if sitting.id not in erased]
