"""Admin actions at their size limits, in the order they are run. Each takes the admin's client."""

import random

from benchmarks.large_store import ID
from calibrant.engine.inputs import MAX_ITEMS, PretestItem
from calibrant.schemas.bank import BankChange
from calibrant.schemas.files import Upload

ACTIONS = {}
MORE_BANK = [f"more{k}" for k in range(MAX_ITEMS - 2_000)]


def action(function):
    ACTIONS[function.__name__.replace("_", "-")] = function
    return function


def pretest_ids(client):
    return [item.id for item in client.items(ID)]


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
def read_history(client):
    client.events(ID)


@action
def extend_bank(client):
    client.revise_bank(ID, [BankChange(id=key, a=1.1, b=random.gauss(0, 1)) for key in MORE_BANK])


@action
def revise_bank_by_file(client):
    rows = [f"{key},{random.uniform(0.5, 2)},{random.gauss(0, 1)}" for key in MORE_BANK]
    client.upload_bank(ID, Upload("\n".join(["item_id,a,b", *rows]).encode(), "bank.csv"))


@action
def list_bank(client):
    client.bank(ID)


@action
def export_bank(client):
    client.export_items(ID, "csv", "bank")


@action
def remove_from_bank(client):
    client.revise_bank(ID, remove=MORE_BANK)


@action
def pause_and_resume(client):
    some = pretest_ids(client)[50:]
    client.act(ID, "pause", some)
    client.act(ID, "resume", some)


@action
def add_items(client):
    client.add_items(ID, [PretestItem(id=f"later{k}") for k in range(MAX_ITEMS - 2_000)])
