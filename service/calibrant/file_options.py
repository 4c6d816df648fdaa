"""The command-line options that say how to read a file, for every command that reads one.

A command may read a bank, pretest items and responses at once. An option then goes to each file
that it can describe, or to one file if its value starts with `bank:`, `items:` or `responses:`.
"""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from calibrant.console import with_parameters
from calibrant.errors import Invalid
from calibrant.schemas.files import RESPONSE_FILE_LAYOUTS, FileOptions, Upload

BANK, ITEMS, RESPONSES = FILES = ("bank", "items", "responses")


class _Option(NamedTuple):
    metavar: str
    help: str
    files: tuple[str, ...] = FILES  # those that it can describe
    is_list: bool = False


# Each is the field of FileOptions with the same name, but `column` fills `columns`.
_OPTIONS = {
    "layout": _Option("NAME", "The file's layout. Default: recognised from the content."),
    "column": _Option("FIELD=HEADING", "A field's column, such as item_id=NAEPid.", is_list=True),
    "ignore": _Option("HEADING", "A column to leave out.", is_list=True),
    "encoding": _Option("NAME", "Of a text file, such as cp1252 or utf-16. Default: utf-8."),
    "missing": _Option("CODE", "A code for no response or no value, such as -9.", is_list=True),
    "wrong": _Option("CODE", "A code that is scored 0, such as an omission's.", (RESPONSES,), True),
    "item_ids": _Option("ID,ID,…", "Of a response string or a matrix; or @FILE.", (RESPONSES,)),
    "key": _Option("OPTIONS", "The right options, as in CAB or C,A,B; or @FILE.", (RESPONSES,)),
    "cells": _Option("scores|options", "What the cells of keyed items hold.", (RESPONSES,)),
    "sheet": _Option("NAME", "The sheet to read, in a workbook."),
    "origin": _Option("NUMBER", "Where θ = 0 is on the bank's reporting scale.", (BANK,)),
    "unit": _Option("NUMBER", "The points of that scale in one unit of θ.", (BANK,)),
    "slopes": _Option("theta|points", "What the slopes are per. Default: theta.", (BANK,)),
    "bank_model": _Option("gpcm|pcm|grm", "For polytomous rows that name no model.", (BANK,)),
    "offsets": _Option("subtract|add|none", "Is a threshold b − d, b + d or d?", (BANK,)),
    "sfile": _Option("FILE", "The Winsteps SFILE that goes with the bank's IFILE.", (BANK,)),
}
# For --column: a pattern of fields, and the files that can have them. Any other is a bank's.
_FIELDS = {
    "item_id": FILES,
    "(examinee_id|score|responses?|group|counted|seconds|ability_.*|attributes?\\..*)": (
        RESPONSES,
    ),
    "(label|content|enemies|model|max_score|categories|key)": (BANK, ITEMS),
    "(b_guess|set|groups|requires)": (ITEMS,),
}


class Reading:
    """What the command line says about a command's files."""

    def __init__(self, given: Mapping[str, Sequence[str] | None]) -> None:
        self._given = {name: values for name, values in given.items() if values}

    def of(self, **files: Path | None) -> list[FileOptions]:
        """The options of each file, in the order of the arguments: `of(bank=..., items=...)`."""
        present = [file for file in FILES if files.get(file)]
        found: dict[str, dict[str, Any]] = {file: {} for file in files}
        for name, values in self._given.items():
            for value in values:
                targets, value = _targets(name, value, present)
                for file in targets:
                    _put(found[file], name, value, is_shared=len(targets) > 1)
        return [FileOptions(**fields) for fields in found.values()]

    def uploads(self, **files: Path | None) -> list[Upload | None]:
        return list(map(_upload, files.values(), self.of(**files)))

    def beside_responses(
        self, bank: Path | None, items: Path | None, responses: Path
    ) -> tuple[Upload | None, Upload | None, FileOptions]:
        """The item files, and only the options of the responses, which are read as a stream."""
        of_bank, of_items, of_responses = self.of(bank=bank, items=items, responses=responses)
        return _upload(bank, of_bank), _upload(items, of_items), of_responses

    def upload(self, file: str, path: Path) -> Upload:
        """For a command that reads one file."""
        (options,) = self.of(**{file: path})
        return Upload(path.read_bytes(), path.name, options)


def _upload(path: Path | None, options: FileOptions) -> Upload | None:
    return Upload(path.read_bytes(), path.name, options) if path else None


def _targets(name: str, value: str, present: list[str]) -> tuple[list[str], str]:
    """The files that a value is for, and the value without a file's name before it."""
    named, colon, rest = value.partition(":")
    if colon and named in FILES:
        targets, value = [named] if named in present else [], rest
    elif len(present) == 1 and name in ("layout", "column"):
        targets = present  # even if it doesn't fit, since the file's reader gives a better message
    elif name == "missing":
        # A code such as 9 may be a real value in a bank, so the responses alone get it.
        targets = [RESPONSES] if RESPONSES in present else present
    else:
        targets = [file for file in present if file in _files_for(name, value)]
    if not targets:
        raise Invalid("bad_option", f"{_flag(name)} {value} is for a file that is not given.")
    return targets[:1] if name == "layout" else targets, value


def _files_for(name: str, value: str) -> tuple[str, ...]:
    if name == "layout":
        return (RESPONSES,) if value.lower() in RESPONSE_FILE_LAYOUTS else (BANK, ITEMS)
    if name == "column":
        field = value.partition("=")[0].strip()
        return next(
            (files for each, files in _FIELDS.items() if re.fullmatch(each, field)), (BANK,)
        )
    return _OPTIONS[name].files


def _put(fields: dict[str, Any], name: str, value: str, is_shared: bool) -> None:
    """Add one option's value to a file's `fields`. `is_shared`: other files get it too."""
    if name == "column":
        field, _, value = (part.strip() for part in value.partition("="))
        if not (field and value):
            raise Invalid("bad_option", "--column takes FIELD=HEADING, such as item_id=NAEPid.")
        if fields.setdefault("columns", {}).setdefault(field, value) != value:
            raise Invalid("bad_option", f"--column gives {field} two headings.")
    elif _OPTIONS[name].is_list:
        fields.setdefault(name, []).append(value)
    elif name in fields:
        raise Invalid("bad_option", f"{_flag(name)} is given twice for one file.")
    elif name in ("item_ids", "key"):
        entries = _listed(value)
        is_run_together = name == "key" and len(entries) == 1  # as in CAB
        fields[name] = list(entries[0]) if is_run_together else entries
    elif name == "sfile":  # only its numbers are read, so its labels may be in any encoding
        fields[name] = Path(value).read_text("utf-8-sig", errors="replace")
    else:
        fields[name] = value.lower() if "|" in _OPTIONS[name].metavar else value
    if is_shared and name in ("column", "ignore"):
        fields.setdefault("may_lack", []).append(value)


def _listed(value: str) -> list[str]:
    """Entries separated by commas, tabs or lines, which `@FILE` takes from a file."""
    if value.startswith("@"):
        name = value[1:]
        value = Path(name).read_text("utf-8-sig", errors="replace")
        if "\ufffd" in value or "\0" in value:  # a garbled key would mark right answers wrong
            raise Invalid("bad_file", f"{name}: the text is not UTF-8; save it as UTF-8.")
    return [entry.strip() for entry in re.split(r"[,\t\n]", value.strip())]


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def reads(*files: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command the options for these files. It gets them as its first parameter."""
    names = [name for name, option in _OPTIONS.items() if set(option.files) & set(files)]
    panel = "Reading the file"
    if len(files) > 1:
        panel += "s (a value that starts with bank:, items: or responses: is for that file alone)"

    def parameter(name: str) -> inspect.Parameter:
        metavar, text, *_ = _OPTIONS[name]
        option = typer.Option(_flag(name), metavar=metavar, help=text, rich_help_panel=panel)
        return inspect.Parameter(
            f"file_{name}",
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[list[str] | None, option],
        )

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(*arguments: Any, **given: Any) -> None:
            reading = Reading({name: given.pop(f"file_{name}", None) for name in names})
            command(reading, *arguments, **given)

        own = list(inspect.signature(command).parameters.values())[1:]
        return with_parameters(run, [*own, *map(parameter, names)])

    return decorate
