"""A response file sent to a calibration, as runs of examinees that are each quick to store."""

import hashlib
import io
from collections.abc import Iterator
from itertools import pairwise
from math import isnan

import numpy as np

from calibrant.engine.loading.comparing import Sitting
from calibrant.formats.limits import of_response_file
from calibrant.formats.responses.entries import Counts
from calibrant.formats.responses.file import read_with_rows
from calibrant.formats.responses.keys import Keys
from calibrant.schemas.files import NO_OPTIONS, FileOptions

MOST = Counts(responses=5_000_000, examinees=500_000)

_RESPONSES_IN_RUN = 4_000
_EXAMINEE_COSTS = 10  # storing an examinee takes as long as this many responses
_DIGEST_LENGTH = 12


class ResponseUpload:
    def __init__(
        self, data: bytes, name: str, options: FileOptions = NO_OPTIONS, keys: Keys | None = None
    ) -> None:
        self._name = name
        limits = of_response_file(len(data))
        self.file = read_with_rows(io.BytesIO(data), name, limits, MOST, None, options, keys)
        self.notes = self.file.responses.notes
        self.ids = self.file.responses.examinees
        if not self.file.has_ids:
            # Named by row alone, the examinees of two such files would be taken for the same
            # people.
            digest = hashlib.sha256(data).hexdigest()[:_DIGEST_LENGTH]
            self.ids = [f"{digest}-{row}" for row in self.ids]

    def runs(self) -> Iterator[range]:
        """Positions in `ids`, for `sittings`."""
        starts = self.file.responses.starts
        costs = starts[:-1] + _EXAMINEE_COSTS * np.arange(len(self.ids))
        firsts = np.flatnonzero(np.diff(costs // _RESPONSES_IN_RUN, prepend=-1)).tolist()
        return (range(*ends) for ends in pairwise([*firsts, len(self.ids)]))

    def sittings(self, run: range) -> list[Sitting]:
        responses, found = self.file.responses, []
        for k in run:
            own, scores = slice(responses.starts[k], responses.starts[k + 1]), responses.of(k)
            rows = self.file.rows[own].tolist()
            chosen = zip(scores, responses.options_at(own), strict=False)
            options = {item_id: option for item_id, option in chosen if option}
            times = [] if responses.seconds is None else responses.seconds[own].tolist()
            seconds = {
                key: time for key, time in zip(scores, times, strict=False) if not isnan(time)
            }
            about = responses.groups.get(k), responses.abilities.get(k)
            first_row = int(self.file.first_rows[k])
            sitting = Sitting(self.ids[k], scores, *about, self._name, first_row, rows, options)
            found.append(
                sitting._replace(attributes=responses.attributes.get(k, ()), seconds=seconds)
            )
        return found
