"""How a response file is read, for `calibrant inspect` and the API alike."""

from collections.abc import Iterator
from itertools import chain, islice, repeat

from calibrant.formats.exports.reported import Cell
from calibrant.formats.responses.file import ResponseFile
from calibrant.schemas.inspection import Inspection, ReadResponse

COLUMNS = tuple(ReadResponse.model_fields)


def rows(file: ResponseFile) -> Iterator[list[Cell]]:
    """One for each response, by examinee and item."""
    responses = file.responses
    for k, examinee in enumerate(responses.examinees):
        own = slice(responses.starts[k], responses.starts[k + 1])
        options = chain(responses.options_at(own), repeat(None))
        for (item, score), option in zip(responses.of(k).items(), options, strict=False):
            yield [examinee, item, score, option, responses.groups.get(k)]


def inspect(file: ResponseFile, limit: int) -> Inspection:
    responses = file.responses
    first = (dict(zip(COLUMNS, row, strict=True)) for row in islice(rows(file), limit))
    return Inspection(
        layout=file.layout,
        count=len(responses.items),
        examinees=len(responses.examinees),
        response_count=len(responses.score),
        responses=list(map(ReadResponse.model_validate, first)),
        warnings=responses.notes,
    )
