"""`calibrant fit`: calibration from files, with no server."""

from contextlib import nullcontext
from itertools import combinations
from pathlib import Path
from typing import Annotated

import typer

from calibrant.cli import _options
from calibrant.cli._output import item_format, output
from calibrant.console import stages, warn
from calibrant.errors import Invalid
from calibrant.file_options import FILES, Reading, reads

app = typer.Typer()


@app.command(
    epilog="--set takes criteria.NAME, dif_reference.FACTOR, population.kind, population.by_group, "
    "population.mean, population.sd, common_slope, fixed_c, flat_prior, ability_se, "
    "ability_prior.mean and ability_prior.sd, which mean what they do in a calibration.\n\n"
    "The responses may be 8 GB unpacked, or 200 MB as a workbook, and hold 200 million responses, "
    "10 million examinees and 50,000 items."
)
@reads(*FILES)
def fit(
    reading: Reading,
    responses: Annotated[
        Path,
        _options.input_file("Scores or options: wide, or long with examinee_id,item_id,score."),
    ],
    scale: _options.Scale,
    bank: Annotated[
        Path | None,
        _options.input_file(
            "The operational items. Needed unless the responses carry ability estimates."
        ),
    ] = None,
    model: _options.Model = None,
    polytomous_model: _options.PolytomousModel = None,
    items: Annotated[
        Path | None,
        _options.input_file(
            "The pretest items' max_score, model and set. One not listed is scored 0 or 1."
        ),
    ] = None,
    estimator: Annotated[
        str, _options.method_name("bayes, mml, oem, jml-itpar, mem, joint or cml.")
    ] = "bayes",
    out: _options.Out = None,
    layout: _options.FormatOption = None,
    verdict: _options.Verdicts = None,
    unusable: _options.Unusable = False,
    report: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Also write the technical report, as HTML.")
    ] = None,
    dif: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Also write every DIF comparison, as CSV.")
    ] = None,
    drift: Annotated[
        Path | None,
        typer.Option(dir_okay=False, help="Also write the bank with its drift, as CSV."),
    ] = None,
    further: _options.Further = None,
) -> None:
    """Calibrate every item in the responses that is not in the bank."""
    from threadpoolctl import threadpool_limits

    from calibrant.batch.calibrate import calibrate, check_methods
    from calibrant.engine.methods import MethodSettings
    from calibrant.formats.exports.choosing import chosen
    from calibrant.formats.exports.reported import Report, ReportedItem, bank_with_drift
    from calibrant.formats.exports.results import FORMATS, csv_bytes
    from calibrant.formats.exports.review_columns import dif_table
    from calibrant.formats.items import read_files
    from calibrant.formats.responses import read_responses
    from calibrant.formats.responses.keys import keys_of

    if estimator == "cml":
        model = model or "1pl"  # the only one that it fits, whatever the bank's is
    models = {"model": model, "polytomous_model": polytomous_model}
    settings = MethodSettings(**_options.settings_from(further, scale=scale, **models))
    check_methods(estimator, settings)
    writer = FORMATS[item_format(layout, out)]
    choice = _options.item_choice(unusable, verdict=verdict)
    bank_file, items_file, options = reading.beside_responses(bank, items, responses)
    operational, described, notes = read_files(bank_file, items_file, scale, units_are_sets=True)
    warn(notes)
    keys = keys_of([*operational, *described])
    _refuse_shared({"--out": out, "--report": report, "--dif": dif, "--drift": drift})
    inputs = [bank, responses, items]
    with (
        output(out, inputs) as stream,
        output(report, inputs, "--report") if report else nullcontext() as page,
        output(dif, inputs, "--dif") if dif else nullcontext() as comparisons,
        output(drift, inputs, "--drift") if drift else nullcontext() as shifts,
    ):
        # The matrices are small, so more BLAS threads would only slow the fit down.
        with stages() as begin, responses.open("rb") as file, threadpool_limits(1):
            advance = begin("Reading", responses.stat().st_size or None)
            data = read_responses(file, str(responses), advance, options, keys)
            warn(data.notes)
            tick = begin("Fitting", None)
            result = calibrate(operational, data, settings, estimator, tick, described)
            if page:
                from calibrant.report.from_fit import describe
                from calibrant.report.page import render

                codes = options.missing, options.wrong
                page.write(render(describe(responses.name, *codes, result, estimator, tick)))
        reported = [ReportedItem.estimated(*item) for item in result.items]
        listed = {item.id: item for item in described}
        reported = [i.described(listed[i.id]) if i.id in listed else i for i in reported]
        order = [item.id for item in operational] + [item.id for item in reported]
        exported, left_out = chosen(Report("fit", scale, reported, order), choice, writer.is_bank)
        stream.write(writer.write(exported))
        if comparisons:
            comparisons.write(csv_bytes(dif_table({i.id: i.review.dif for i in reported})))
        if shifts:
            checked = bank_with_drift(result.cohort.bank, result.drift)
            shifts.write(FORMATS["csv"].write(Report("bank", scale, checked)))
    warn([*result.warnings, *left_out])
    if result.left_out:
        note = f"Left out, for want of any operational response: {result.left_out:,} examinees."
        typer.echo(note, err=True)
    for note in result.notes:
        typer.echo(note, err=True)
    if not any(item.estimate for item in result.items):
        cause = result.items[0].findings[-1].evidence
        raise Invalid("nothing_fitted", f"No item has an estimate. {result.items[0].id}: {cause}")


def _refuse_shared(outputs: dict[str, Path | None]) -> None:
    """Two options may not name one file."""
    for (one, path), (other, second) in combinations(outputs.items(), 2):
        if path and second and path.resolve() == second.resolve():
            raise Invalid("bad_out", f"{one} and {other} both name {path}.")
