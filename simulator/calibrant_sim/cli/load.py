"""`calibrant-sim load`."""

import sys
from typing import Annotated, Any

import typer

from calibrant_sim.cli import _options as options

app = typer.Typer()

# Above this share of a core, the figures are partly this program's own.
_BUSY = 0.7


def _pace(help: str, **more: Any) -> Any:
    return typer.Option(help=help, rich_help_panel="Traffic", **more)


def _exam(help: str, most: int, least: int = 1) -> Any:
    return typer.Option(help=help, rich_help_panel="Calibrations", min=least, max=most)


@app.command(
    epilog="Each examinee sends a response vector and answers five pretest items. A request that "
    "gets a 5xx, a 429 or no reply in 10 seconds is repeated on the next URL. Latency runs from "
    "when a request was due until it was acknowledged, so measure it with --rate: flat out, a "
    "stall only slows the arrivals.\n\n"
    "With --url it needs CALIBRANT_ADMIN_KEY, and leaves calibrations named load-… behind. It "
    "exits with 1 if a count is wrong or a request was given up."
)
def load(
    url: Annotated[
        list[str] | None,
        typer.Option(help="Repeat it for each replica.", show_default="a throwaway service"),
    ] = None,
    seconds: Annotated[float, _pace("No examinee arrives after this long.")] = 10,
    examinees: Annotated[int, _pace("No more than this many arrive.")] = 1_000_000,
    rate: Annotated[float | None, _pace("Examinees a second.", show_default="flat out")] = None,
    connections: Annotated[int, _pace("The most requests in flight.")] = 64,
    think: Annotated[float, _pace("The mean seconds before each answer.")] = 0,
    drop_out: Annotated[float, _pace("The share of examinees who leave in mid-test.")] = 0,
    retry_seconds: Annotated[float, _pace("How long a failing request is repeated.")] = 30,
    calibrations: Annotated[int, _exam("How many share the examinees.", 100)] = 1,
    items: Annotated[int, _exam("Pretest items in each.", 40_000)] = 2000,
    active_items: Annotated[int, _exam("How many are given out at a time.", 40_000)] = 25,
    target_responses: Annotated[int, _exam("N, at which an item retires.", 1_000_000)] = 500,
    length: Annotated[int, _exam("Operational responses per examinee.", 500)] = 35,
    polytomous_share: Annotated[
        float, _exam("The share of bank and pool that is scored 0 to 3.", most=1, least=0)
    ] = 0,
    send_options: Annotated[
        bool, _pace("Send the option chosen with each answer to a 0/1 item.")
    ] = False,
    seed: options.Seed = 1,
) -> None:
    """Put a service under load, then check its counts against what it acknowledged."""
    from calibrant.client import Client
    from calibrant_sim.load.exam import Exam
    from calibrant_sim.load.run import delivery_key, new_calibrations, summary
    from calibrant_sim.load.traffic import Pace, Traffic
    from calibrant_sim.local_service import connect
    from calibrant_sim.reports.table import print_table

    pace = Pace(
        seconds=seconds,
        examinees=examinees,
        connections=connections,
        rate=rate,
        think=think,
        drop_out=drop_out,
        retry_seconds=retry_seconds,
    )
    for each in url or []:
        with Client(each, retry_seconds=0) as replica:
            replica.send("GET", "/readyz")
    exam = Exam(items, active_items, target_responses, length, seed, polytomous_share, send_options)
    with connect(url[0] if url else None) as client:
        ledgers = new_calibrations(client, exam, pace, calibrations)
        with delivery_key(client, ledgers) as key:
            measures = Traffic(url or [client.url], key, ledgers, exam, pace).run()
            print_table(summary(measures, ledgers))
        wrong = [text for ledger in ledgers for text in ledger.discrepancies(client)]

    if measures.cpu_seconds > _BUSY * measures.seconds:
        print("warning: this program was near its own limit; run several.", file=sys.stderr)
    if wrong:
        sys.exit("\n  ".join(["error: the service's counts are wrong:", *wrong]))
    names = ", ".join(ledger.calibration for ledger in ledgers)
    print(f"The counts of {names} agree with what was acknowledged.")
    if measures.abandoned:
        sys.exit(f"error: {measures.abandoned:,} requests were never acknowledged.")
