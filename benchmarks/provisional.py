"""What it costs to send an examinee's whole vector again after every item.

python -m benchmarks.provisional

The yardstick sends the same bytes as the first evidence of as many examinees.
"""

import random

from benchmarks.processes import cpu_seconds
from calibrant.engine.inputs.arrival import Arrival
from calibrant_sim.load.exam import Exam
from calibrant_sim.local_service import local_service

LENGTHS = 35, 100, 200
TESTS = 10


def main():
    exam = Exam(items=25, length=max(LENGTHS))
    with local_service() as service, service.client() as client:
        client.create(exam.calibration("exam", 1800))
        for length in LENGTHS:
            scores = [{"item_id": key, "score": random.randrange(2)} for key in exam.bank.ids]
            so_far = [
                Arrival(responses=scores[:count], provisional=True, items_per_examinee=0)
                for count in range(1, length + 1)
            ]
            costs = []
            for name in ("same-{length}-{test}", "new-{length}-{test}-{step}"):
                before = cpu_seconds([service.process.pid])
                for test in range(TESTS):
                    for step, arrival in enumerate(so_far):
                        examinee = name.format(length=length, test=test, step=step)
                        client.arrive("exam", examinee, arrival)
                costs.append((cpu_seconds([service.process.pid]) - before) / TESTS)
            print(f"{length} items: {costs[0]:.3f} s of CPU a test; the yardstick {costs[1]:.3f} s")


if __name__ == "__main__":
    main()
