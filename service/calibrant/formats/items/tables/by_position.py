"""Numbered parameters whose meaning depends on the model: irtQ, TestDesign and Concerto."""

from calibrant.formats.items.context import Context
from calibrant.formats.items.entry import Entry
from calibrant.formats.items.table_layout import TableLayout, has_difficulties
from calibrant.irt.models import ResponseModel

_BINARY = ("a", "b", "c", "upper")


def _spread(entry: Entry, key: str, is_polytomous: bool, has_slope: bool = True) -> None:
    """Name the numbered parameters: the slope, then the thresholds or b, c and upper."""
    values = entry.values
    parameters = values.pop(key, [])
    fields: tuple[str, ...] = _BINARY if has_slope else _BINARY[1:2]
    if is_polytomous:
        fields, steps = fields[:has_slope], parameters[has_slope:]
        found = dict(zip(fields, parameters, strict=False))
        if steps:
            found["thresholds"] = steps
    elif len(parameters) > len(fields) or parameters[3:] not in ([], [1]):
        cause = "an item scored 0 or 1 has at most three parameters, and an upper asymptote of 1"
        raise entry.refuse(key, cause if has_slope else "a 1PL row has only PAR1, its difficulty")
    else:
        found = dict(zip(fields, parameters, strict=False))
    for field, value in found.items():
        if values.setdefault(field, value) != value:
            raise entry.refuse(
                field, f"this and the numbered columns are two candidates for {field}"
            )
        entry.columns.setdefault(field, entry.columns[key])


def _model(entry: Entry) -> ResponseModel:
    if entry.model is None:
        advice = "" if "model" in entry.columns else ". Name its column: --column model=HEADING"
        raise entry.refuse("model", f"the model is missing{advice}")
    return entry.model


def _irtq(entry: Entry, context: Context) -> None:
    _spread(entry, "pars", _model(entry).polytomous)


def _test_design(entry: Entry, context: Context) -> None:
    """1PL and PC items have no slope."""
    model = _model(entry)
    _spread(entry, "pars", model.polytomous, has_slope=model.fixed_a is None)


def _concerto(entry: Entry, context: Context) -> None:
    """p1 to p4 are a, b, c and the upper asymptote, or else a slope and thresholds.

    No column says which, so a polytomous bank needs --bank-model.
    """
    if not entry.model and context.options.bank_model:
        entry.set_model(context.options.bank_model)
    model, parameters = entry.model, entry.values.get("ps", [])
    if not model and any(parameters[2:]) and parameters[3:] != [1]:
        raise entry.refuse(
            "ps",
            "p4 is not 1, so this may be a polytomous item: give --bank-model gpcm, pcm or grm. "
            "A 0/1 item needs an upper asymptote of 1 there",
        )
    _spread(entry, "ps", bool(model and model.polytomous), not (model and model.name == "pcm"))


def _is_irtq(headings: set[str], titles: list[str]) -> bool:
    return "par1" in headings and ("cats" in headings or "PAR1" not in map(str.upper, titles))


IRTQ = TableLayout(_is_irtq, series={"par": "par"}, curve=_irtq, positions=_BINARY)
TEST_DESIGN = TableLayout(
    lambda headings, titles: "par1" in headings,
    series={"par": "par"},
    curve=_test_design,
    positions=_BINARY,
    scale=1.0,
    model_names=dict(zip("123456", ("1pl", "2pl", "3pl", "pcm", "gpcm", "grm"), strict=True)),
)
CONCERTO = TableLayout(
    lambda headings, titles: {"p1", "p2"} <= headings and not has_difficulties(headings),
    series={"p": "p"},
    curve=_concerto,
    positions=_BINARY,
)
