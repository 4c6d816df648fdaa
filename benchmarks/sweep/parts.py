"""What the sweep does with routes and commands. Each part can run alone.

A change touches a fixed share of the items or examinees, so it too grows with the size.
"""

import json
import random

from benchmarks.large_store import ID
from benchmarks.sweep.programme import SCALE, TARGET_RESPONSES
from calibrant.engine.inputs.arrival import Arrival

WHOLE = {"limit": 10_000}  # the largest page
PRETEST_BATCH, BANK_BATCH, EXAMINEE_BATCH = 50, 200, 20  # at the usual size


def with_status(watch, status):
    """Unflagged items, those with the most responses first."""
    items = sorted(watch.client.items(ID), key=lambda item: -item.responses)
    return [i.id for i in items if i.status == status and not i.flags and i.max_score == 1]


def operating(watch):
    watch.route("health")
    watch.route("readiness")
    watch.route("metrics")
    watch.command("backup", "backup.db")
    watch.command("openapi")


def exams(watch):
    examinee = {"examinee_id": "timed"}
    state = watch.route("send_examinee", path=examinee, content=watch.programme.cast[0][1]).json()
    watch.route("send_answer", path=examinee | {"item_id": state["next_item"]}, json={"score": 1})
    watch.route("read_examinee", path=examinee)


def reading(watch):
    item = with_status(watch, "retired")[0]
    for name in ("list_calibrations", "read_calibration", "read_progress", "read_waiting"):
        watch.route(name)
    for name in ("read_item", "list_estimates", "read_item_curve", "read_item_neighbours"):
        watch.route(name, path={"item_id": item})
    for name in ("read_bank_item", "read_bank_neighbours"):
        watch.route(name, path={"item_id": watch.programme.bank.ids[0]})
    for name in ("read_item_table", "read_bank_table"):
        watch.route(name)
        watch.route(name, "searched and sorted", params={"search": "1", "sort": "b"})
    for name in ("list_items", "list_bank", "list_events", "list_audit"):
        watch.route(name, params=WHOLE)
    watch.route("list_items", "failed", params=WHOLE | {"verdict": "fail"})
    watch.route("read_item_table", "statistics", params={"statistics": True})
    watch.route("read_item_table", "failed", params={"verdict": "fail"})
    for case in ("first sorted by infit", "again sorted by infit"):
        watch.route("read_item_table", case, params={"sort": "infit"})
    watch.route("list_events", "one item", params={"item": item})
    watch.command("status", case="all calibrations")
    watch.command("status", ID)
    watch.command("status", ID, "--flagged", case="flagged")
    watch.command("statistics", ID, case="all items", route="list_items")
    watch.command("statistics", ID, item, case="one item")
    watch.command("events", ID)


def exports(watch):
    watch.route("export_items", "catR", params={"format": "catr"})
    watch.route("export_dif")
    watch.command("export", ID, "--out=items.xlsx", case="items, xlsx", route="export_items")
    watch.command("export", ID, "bank", "--out=bank.xml", case="bank, QTI", route="export_bank")
    watch.command("report", ID, "--out=report.html", route="read_report")


def files(watch):
    """Export the calibration, and make two more from the files: by routes, and by commands."""
    pretest = watch.programme.calibration(ID).pretest_items
    rows = [f"{item.id},{item.max_score},{item.key or ''}" for item in pretest]
    (watch.folder / "items.csv").write_text("\n".join(["item_id,max_score,key", *rows]))
    watch.command("export", ID, "bank", "--out=bank.csv", case="bank", route="export_bank")
    out = "--out=responses.csv.gz"
    watch.command("export", ID, "responses", out, case="responses", route="export_responses")
    bank, items = ((name, (watch.folder / name).read_bytes()) for name in ("bank.csv", "items.csv"))

    copy, fields = {"calibration_id": "copy"}, json.dumps({"id": "copy", "scale": SCALE})
    watch.route("outline_file", files={"file": bank})
    watch.route("inspect_file", files={"file": bank}, data={"scale": SCALE})
    watch.route("create_calibration_from_files", files={"bank": bank}, data={"settings": fields})
    watch.route("upload_items", path=copy, files={"file": items})
    watch.client.delete("copy")

    scale = f"--scale={SCALE}"
    watch.command("inspect", "bank.csv", scale)
    watch.command("create", "second", scale, "--bank=bank.csv")
    watch.command("add", "second", "items.csv")
    watch.command("add-responses", "second", "responses.csv.gz", route="upload_responses")
    watch.client.change("second", closed=True)
    watch.command("delete", "second", "--yes", route="delete_calibration")
    inputs = "--bank=bank.csv", "--items=items.csv", "--responses=responses.csv.gz"
    watch.command("fit", scale, *inputs)


def settings(watch):
    body = watch.programme.calibration("third").model_dump_json(exclude_unset=True)
    watch.route("create_calibration", content=body)
    watch.client.delete("third")
    watch.route("change_calibration", json={"target_responses": 2 * TARGET_RESPONSES})
    watch.command("change", ID, f"--target-responses={TARGET_RESPONSES}")
    watch.command("close", ID)
    watch.command("open", ID)


def items(watch):
    count = PRETEST_BATCH * watch.programme.times
    active, retired = (with_status(watch, status)[:count] for status in ("active", "retired"))
    watch.route("add_items", json={"items": [{"id": f"later{k}"} for k in range(count)]})
    watch.route("change_item", path={"item_id": active[0]}, json={"content": "algebra"})
    watch.command("change-item", ID, active[0], "--content=geometry")
    watch.route("confirm_key", path={"item_id": active[0]}, json={"key_is_right": False})
    for action in ("pause", "resume"):
        watch.route("act_on_items", action, json={"action": action, "items": active})
    for action in ("pause", "resume", "retire"):
        watch.command(action, ID, *active)
    for action in ("approve", "unapprove", "withdraw"):
        watch.command(action, ID, *retired)
    watch.command("reopen", ID, *retired, f"--target-responses={2 * TARGET_RESPONSES}")


def bank(watch):
    count, known = BANK_BATCH * watch.programme.times, watch.programme.bank
    some = random.sample([item for item in known.ids if item not in known.polytomous], count)

    def revision():
        return "\n".join(["item_id,b", *(f"{item},{random.gauss(0, 1)}" for item in some)])

    def undo():
        watch.client.undo(ID, watch.client.corrections(ID)[-1].id)

    changes = [{"id": item, "b": random.gauss(0, 1)} for item in some]
    watch.route("revise_bank", json={"items": changes})
    undo()
    watch.route("upload_bank", files={"file": ("revision.csv", revision())})
    undo()
    (watch.folder / "revision.csv").write_text(revision())
    watch.command("revise-bank", ID, "revision.csv")
    watch.command("undo", ID, watch.client.corrections(ID)[-1].id, case="bank revision")
    watch.command("remove-from-bank", ID, *some)
    undo()
    few = count // 20
    watch.route("recalibrate", json={"items": some[:few]})
    watch.command("recalibrate", ID, *some[-few:])


def corrections(watch):
    count, item = EXAMINEE_BATCH * watch.programme.times, with_status(watch, "retired")[0]
    stored = range(len(watch.programme.cast))
    chosen = [f"e{number}" for number in random.sample(stored, 2 * count)]
    arrival = json.loads(watch.programme.cast[0][1]) | {"person_id": "person"}
    watch.client.arrive(ID, "known", Arrival(**arrival))

    watch.command("rescore", ID, item, "--key=B", route="rescore_item")
    watch.command("void", ID, *chosen[:count], route="void_examinees")
    last = watch.client.corrections(ID)[-1].id
    watch.command("undo", ID, last, case="void", route="undo_correction")
    watch.command("rapid-guesses", ID, 5.2, route="leave_out_rapid_guesses")
    watch.command("erase", ID, *chosen[count:], route="erase_examinees")
    watch.command("erase-person", "person", route="erase_person")
    watch.route("list_corrections")
    watch.command("corrections", ID)


def keys(watch):
    key = watch.route("create_key", json={"role": "viewer"}).json()
    watch.route("list_keys")
    watch.route("read_own_key")
    watch.route("revoke_key", path={"key_id": key["id"]})
    watch.command("keys create")
    watch.command("keys list")
    watch.command("keys revoke", watch.client.create_key("viewer").id)
