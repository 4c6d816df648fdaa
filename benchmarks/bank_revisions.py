"""The memory and time that a much-revised bank takes to load.

python -m benchmarks.bank_revisions
"""

import random
import time

from benchmarks.processes import megabytes
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.schemas.bank import BankChange
from calibrant.schemas.calibrations import CalibrationCreate
from calibrant_sim.local_service import local_service

CASES = (5_000, 52), (50_000, 13)  # items, and revisions of them all


def sit(client, examinee, size):
    responses = [{"item_id": f"op{k}", "score": k % 2} for k in random.sample(range(size), 35)]
    state = client.arrive("bank", examinee, Arrival(responses=responses))
    while state.next_item:
        state = client.answer("bank", examinee, state.next_item, random.randrange(2))


def main():
    random.seed(1)
    for size, revisions in CASES:
        with local_service() as service, service.client() as client:
            bank = [OperationalItem(id=f"op{k}", a=1.1, b=random.gauss(0, 1)) for k in range(size)]
            items = [PretestItem(id=f"new{k}") for k in range(25)]
            client.create(
                CalibrationCreate(id="bank", scale=1, operational_items=bank, pretest_items=items)
            )
            for revision in range(revisions):
                changes = [BankChange(id=item.id, b=item.b + random.gauss(0, 0.1)) for item in bank]
                client.revise_bank("bank", changes)
                for examinee in range(10):
                    sit(client, f"e{revision}-{examinee}", size)
            service.stop()
            service.start()
            began = time.perf_counter()
            sit(client, "last", size)
            seconds = time.perf_counter() - began
            memory = megabytes(service.process.pid)
            print(f"{size:,} items, {revisions} revisions: {seconds:.2f} s, {memory:.0f} MB")


if __name__ == "__main__":
    main()
