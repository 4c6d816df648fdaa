"""How a file would be read, for `calibrant inspect` and the API alike."""

from calibrant.engine.items import bank_scale
from calibrant.engine.items.bank_models import with_common_slope
from calibrant.formats.items.file import ItemFile
from calibrant.schemas.files import ItemSet, Upload
from calibrant.schemas.inspection import Inspection


def inspect(file: Upload, which: ItemSet, scale: float) -> Inspection:
    source = ItemFile(*file)
    bank = with_common_slope(source.bank(scale)) if which == "bank" else []
    pretest = source.pretest() if which == "items" else []
    notes = source.notes
    return Inspection.model_construct(
        layout=notes.layout,
        count=len(bank) + len(pretest),
        operational_items=bank,
        pretest_items=pretest,
        left_out_columns=notes.left_out_columns,
        extra_columns=notes.extra_columns,
        left_out_rows=dict(notes.left_out_rows),
        warnings=notes.sentences(every_row=True)
        + (bank_scale.warnings(bank) or bank_scale.wild_items(bank)),
    )
