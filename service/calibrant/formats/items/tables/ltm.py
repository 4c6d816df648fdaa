"""ltm's coef(): `Dffclt`, `Dscrmn` and `Gussng`; `Extrmt1`, … or `Catgr.1`, …. D is 1."""

from calibrant.formats.items.context import Context
from calibrant.formats.items.entry import Entry
from calibrant.formats.items.table_layout import TableLayout


def _curve(entry: Entry, context: Context) -> None:
    for key, model in (("extrmts", "grm"), ("catgrs", "gpcm")):
        if key in entry.values:
            if "thresholds" in entry.values:
                raise entry.refuse(key, "the row has the thresholds of two models")
            entry.move(key, "thresholds")
            entry.imply_model(model, context.options.bank_model)


LAYOUT = TableLayout(
    lambda headings, titles: bool({"dffclt", "extrmt1", "catgr1"} & headings),
    series={"extrmt": "extrmt", "catgr": "catgr"},
    curve=_curve,
    scale=1.0,
)
