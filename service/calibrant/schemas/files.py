"""Files that go to and come from the service. It imports nothing heavy, for the commands' sake."""

import codecs
import io
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

ItemFormat = Literal[
    "csv", "xlsx", "json", "catr", "mirt", "irtq", "qti", "flexmirt", "winsteps", "safile"
]
ItemSet = Literal["items", "bank"]
FileKind = Literal["items", "bank", "responses"]
ResponseLayout = Literal["long", "wide"]
RESPONSE_FILE_LAYOUTS = (
    "long",
    "wide",
    "matrix",
    "fixed",
)  # of files that come in

_MAX_COLUMNS = 1_000
Heading = Annotated[str, Field(min_length=1, max_length=256)]

_MAX_ITEMS = 50_000
# Python has these as codecs, but no file is saved in them, and some take very long to decode.
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined")


def _known_encoding(name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), name)
        if codecs.lookup(name).name not in _NOT_FOR_FILES:
            return name
    except LookupError:
        pass
    raise ValueError("Input should name a text encoding, such as utf-8, cp1252 or utf-16")


class FileOptions(BaseModel):
    """How to read one file. What is left out is recognised from the content, or refused."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True
    )

    layout: Heading | None = None
    """The layout's name, such as `winsteps` or `long`."""
    columns: dict[Heading, Heading] = Field(default={}, max_length=_MAX_COLUMNS)
    """The heading of each field's column, such as `{"item_id": "NAEPid"}`."""
    ignore: list[Heading] = Field(default=[], max_length=_MAX_COLUMNS)
    """The headings of columns to leave out."""
    may_lack: list[Heading] = Field(default=[], max_length=_MAX_COLUMNS)
    """Headings in `columns` and `ignore` that the file need not have."""
    sheet: Heading | None = None
    """The sheet to read, where a workbook has several with a table."""
    encoding: Annotated[Heading, AfterValidator(_known_encoding)] | None = None
    """The encoding of a text file, such as `cp1252` or `utf-16`. Default: UTF-8."""
    missing: list[Heading] = Field(default=[], max_length=_MAX_COLUMNS)
    """Further codes that stand for no value, such as `-9`."""

    wrong: list[Heading] = Field(default=[], max_length=_MAX_COLUMNS)
    """Codes in a response file that are scored 0, such as that of an omission."""
    item_ids: list[Heading] = Field(default=[], max_length=_MAX_ITEMS)
    """The items of a response string or a `matrix`, in order. Default: 1, 2, 3 and so on."""
    key: list[Heading] = Field(default=[], max_length=_MAX_ITEMS)
    """The right option of each item, in the file's order. `A|B` accepts either; `-` is no key."""
    cells: Literal["scores", "options"] | None = None
    """What a response file holds for the items that have a key."""

    origin: float = Field(default=0.0, ge=-1e6, le=1e6)
    """Where θ = 0 is on the bank's reporting scale."""
    unit: float = Field(default=1.0, ge=1e-6, le=1e6)
    """The points of that scale in one unit of θ."""
    slopes: Literal["theta", "points"] | None = None
    """Whether the slopes are per unit of θ, as is usual, or per point of the reporting scale."""
    bank_model: Literal["gpcm", "pcm", "grm"] | None = None
    """The model of the polytomous items whose rows name none."""
    offsets: Literal["subtract", "add", "none"] | None = None
    """Whether a threshold is the item's location minus its offset, plus it, or the offset alone."""
    sfile: str | None = Field(default=None, max_length=2**19)
    """The text of the Winsteps SFILE that goes with an IFILE."""


NO_OPTIONS = FileOptions()


class ItemChoice(BaseModel):
    """Which pretest items to export."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)

    status: list[Literal["active", "paused", "retired", "withdrawn", "approved"]] = []
    """Only items with one of these. Default: any."""
    verdict: list[Literal["pass", "fail", "undecided"]] = []
    """Only items with one of these. Default: any."""
    unusable: bool = False
    """Keep withdrawn, failed and badly flagged items in another program's format too."""


# The header in which an export names the unusable items that it left out, percent-encoded.
LEFT_OUT = "Calibrant-Left-Out"


class Upload(NamedTuple):
    data: bytes
    name: str
    """Only for messages: the layout is recognised from the content."""
    options: FileOptions = NO_OPTIONS
