"""Admin actions at their size limits, in the order they are run. Each takes the admin's client."""

import gzip
import random
import time
from itertools import compress, cycle, islice

import numpy as np
from scipy.special import expit

from benchmarks.large_store import ID
from calibrant.client.connection import path
from calibrant.engine.inputs.items import MAX_ITEMS, OperationalItem, PretestItem
from calibrant.schemas.bank import BankChange
from calibrant.schemas.calibrations import CalibrationCreate
from calibrant.schemas.corrections import Rescore
from calibrant.schemas.files import Upload
from calibrant_sim.load.exam import Exam

ACTIONS = {}
MOST_EXAMINEES = 10_000  # that one correction may name
MOST_SCORES = 100_000
MOST_RECALIBRATED = 1_000
MORE_BANK = [f"more{k}" for k in range(MAX_ITEMS - 2_000)]


def action(function):
    ACTIONS[function.__name__.replace("_", "-")] = function
    return function


def pretest_ids(client):
    return [item.id for item in client.items(ID)]


def settled(client):
    while any(item.refitting for item in client.items(ID)):
        time.sleep(1)


@action
def list_items(client):
    client.items(ID)


@action
def list_statistics(client):
    client.items(ID, statistics=True)


@action
def export_items(client):
    client.export_items(ID, "xlsx")


@action
def export_responses(client):
    for _ in client.export_responses(ID, "wide"):
        pass


@action
def open_dashboard(client):
    for view in ("progress", "item-table?statistics=true", "bank-table", "items/new0900/curve"):
        client.send("GET", f"{path('calibrations', ID)}/{view}")


@action
def read_history(client):
    client.events(ID)


def wait_for_refits(client, reply):
    while reply.refitting and any(item.refitting for item in client.items(ID)):
        time.sleep(1)


def undo_last(client):
    wait_for_refits(client, client.undo(ID, client.corrections(ID)[-1].id))


def stored_examinees(client):
    stored = client.calibration(ID).examinees * 8 // 10  # the rest may have come during the run
    return [f"e{number}" for number in range(stored)]


def some_examinees(client, count):
    """Spread over the store, so that they touch every item."""
    stored = stored_examinees(client)
    return random.sample(stored, min(count, len(stored) // 2))


@action
def preview_rapid_guesses(client):
    client.leave_out_rapid_guesses(ID, 100, dry_run=True)


@action
def leave_out_everything(client):
    wait_for_refits(client, client.leave_out_rapid_guesses(ID, 100))


@action
def undo_leaving_out(client):
    undo_last(client)


@action
def void(client):
    wait_for_refits(client, client.void(ID, some_examinees(client, MOST_EXAMINEES)))


@action
def undo_void(client):
    undo_last(client)


@action
def rescore(client):
    client.rescore(ID, Rescore(item=pretest_ids(client)[900], reverse=True))


@action
def undo_rescore(client):
    undo_last(client)


@action
def correct_operational_key(client):
    item = max(client.bank(ID), key=lambda item: item.responses)
    wait_for_refits(client, client.rescore(ID, Rescore(item=item.id, reverse=True)))


@action
def undo_operational_key(client):
    undo_last(client)


@action
def send_operational_scores(client):
    """For as many examinees as one request may name."""
    item = max(client.bank(ID), key=lambda item: item.responses).id
    took_it = [f'"{item}"'.encode() in body for _, body in Exam().cast]
    takers = compress(stored_examinees(client), cycle(took_it))  # as `lay_down` seats them
    scores = dict.fromkeys(islice(takers, MOST_SCORES), 1)
    wait_for_refits(client, client.rescore(ID, Rescore(item=item, scores=scores)))


@action
def erase_one_by_one(client):
    for examinee in some_examinees(client, 15):
        client.erase(ID, [examinee])


@action
def erase(client):
    wait_for_refits(client, client.erase(ID, some_examinees(client, MOST_EXAMINEES)))


@action
def set_criteria(client):
    client.change(ID, criteria={"min_a": 0.5, "min_b": -2.5, "max_b": 2.5})


@action
def list_failed(client):
    client.items(ID, verdict="fail")


@action
def export_dif(client):
    client.export_dif(ID)


@action
def report(client):
    client.report(ID)


@action
def drop_criteria(client):
    client.change(ID, criteria=None)
    settled(client)


@action
def create_another(client):
    bank = [OperationalItem(id=f"op{k}", b=random.gauss(0, 1)) for k in range(MAX_ITEMS)]
    items = [PretestItem(id=f"new{k}") for k in range(MAX_ITEMS)]
    client.create(
        CalibrationCreate(id="large", scale=1, operational_items=bank, pretest_items=items)
    )


@action
def delete_another(client):
    client.delete("large")


@action
def extend_bank(client):
    client.revise_bank(ID, [BankChange(id=key, a=1.1, b=random.gauss(0, 1)) for key in MORE_BANK])


@action
def revise_bank_by_file(client):
    rows = [f"{key},{random.uniform(0.5, 2)},{random.gauss(0, 1)}" for key in MORE_BANK]
    client.upload_bank(ID, Upload("\n".join(["item_id,a,b", *rows]).encode(), "bank.csv"))


@action
def undo_bank_revision(client):
    client.undo(ID, client.corrections(ID)[-1].id)


@action
def list_bank(client):
    client.bank(ID)


@action
def export_bank(client):
    client.export_items(ID, "csv", "bank")


@action
def recalibrate(client):
    client.recalibrate(ID, MORE_BANK[:MOST_RECALIBRATED])


@action
def remove_from_bank(client):
    client.revise_bank(ID, remove=MORE_BANK)


@action
def pause_and_resume(client):
    some = [item.id for item in client.items(ID) if item.status == "active"][50:]
    client.act(ID, "pause", some)
    client.act(ID, "resume", some)


@action
def change_selector(client):
    client.change(ID, selector="mfi")
    time.sleep(1)  # so that exams meet each
    client.change(ID, selector="min-variance")


@action
def change_field(client):
    client.change(ID, max_items_in_field=100, assignment_seconds=600)
    time.sleep(1)
    client.change(ID, max_items_in_field=None)


@action
def change_item(client):
    client.change_item(ID, pretest_ids(client)[-1], enemies=["op1"], groups=["x"], set="passage")


@action
def check_all_again(client):
    client.change(ID, quality_checks=False)
    client.change(ID, quality_checks=True)
    settled(client)


@action
def lower_n(client):
    target = client.calibration(ID).target_responses
    client.change(ID, target_responses=target // 10)
    client.change(ID, target_responses=target)
    settled(client)


@action
def approve_and_unapprove(client):
    retired = [item.id for item in client.items(ID) if item.status == "retired" and item.b]
    client.act(ID, "approve", retired, force=True)
    client.act(ID, "unapprove", retired)


@action
def reopen(client):
    retired = [item.id for item in client.items(ID) if item.status == "retired"]
    target = client.calibration(ID).target_responses + 1
    client.act(ID, "reopen", retired, target, decision="key_is_right")
    settled(client)


@action
def add_responses(client):
    """Five million, in forms of 35 operational and 5 pretest items."""
    rng, lines = np.random.default_rng(1), ["examinee_id,item_id,score"]
    bank, pool = client.bank(ID), [item for item in client.items(ID) if item.b is not None]
    for form in range(250):
        items = random.sample(bank, 35) + random.sample(pool, 5)
        a, b = np.array([(item.a, item.b) for item in items]).T
        scores = rng.binomial(1, expit(a * (rng.normal(size=(500, 1)) - b)))
        for number, row in enumerate(scores.tolist()):
            answers = zip(items, row, strict=True)
            lines.append("\n".join(f"f{form}-{number},{i.id},{score}" for i, score in answers))
    client.upload_responses(ID, Upload(gzip.compress("\n".join(lines).encode(), 6), "r.csv.gz"))
    settled(client)


@action
def add_items(client):
    client.change(ID, max_items_in_field=None)  # so that all of them are given out
    client.add_items(ID, [PretestItem(id=f"later{k}") for k in range(MAX_ITEMS - 2_000)])


@action
def withdraw_many(client):
    client.act(ID, "withdraw", [f"later{k}" for k in range(10_000)])
