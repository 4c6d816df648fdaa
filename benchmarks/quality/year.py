"""A year of monthly batches, with constraints, drop-outs and bad items.

python -m benchmarks.quality.year

The ledger checks every assignment from its own records, and reads none of the engine's.
"""

import math
from collections import Counter, defaultdict

import numpy as np
import typer

from benchmarks.quality.world import adaptive_test, vectors
from calibrant.engine.calibration import Calibration
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.inputs.items import PretestItem
from calibrant.engine.items import lifecycle
from calibrant.engine.settings import Settings
from calibrant_sim.items import draw_items

MONTHS, BATCH, MONTH_SECONDS = 12, 100, 30 * 86_400
AREAS = {"algebra": 0.4, "geometry": 0.3, "number": 0.2, "data": 0.1}
LIMIT, EXPOSURE, TURNS = 2, 0.1, 5
BAD = ("reversed", "distractor", "flat", "too easy", "skipped")


class Ledger:
    def __init__(self):
        self.arrivals = 0
        self.added_at, self.area, self.last_given = {}, {}, {}
        self.enemies, self.met = defaultdict(set), defaultdict(set)
        self.given, self.broken = Counter(), Counter()
        self.closed = set()
        self.longest_gap = 0

    def add(self, item):
        self.added_at[item.id], self.area[item.id] = self.arrivals, item.content
        self.last_given[item.id] = self.arrivals
        for enemy in item.enemies:
            self.enemies[item.id].add(enemy)
            self.enemies[enemy].add(item.id)

    def check(self, id_, arrival, taken):
        self.given[id_] += 1
        allowed = math.ceil(EXPOSURE * (self.arrivals - self.added_at[id_]) - 1e-9)
        enemies = self.enemies[id_]
        faults = {
            "pretest enemy": not enemies.isdisjoint(taken),
            "operational enemy": any(each["item_id"] in enemies for each in arrival.responses),
            "content": sum(self.area[other] == self.area[id_] for other in taken) >= LIMIT,
            "exposure": self.given[id_] > allowed,
            "excluded": id_ in arrival.exclude,
            "met before": id_ in self.met[arrival.person_id],
            "turns": len(taken) >= TURNS,
            "closed item": id_ in self.closed,
        }
        self.broken.update({name: int(fault) for name, fault in faults.items()})
        self.met[arrival.person_id].add(id_)
        self.longest_gap = max(self.longest_gap, self.arrivals - self.last_given[id_])
        self.last_given[id_] = self.arrivals


def write_batch(rng, month, bank):
    """Items, and each one's (kind, a, b). A third have an enemy, in the batch or in the bank."""
    new = draw_items(rng, BATCH, "2pl", f"m{month:02}-")
    kinds = rng.permutation([*BAD, *["sound"] * (BATCH - len(BAD))])
    items = []
    for id_ in new.ids:
        pool = [other for other in (new.ids if rng.random() < 0.5 else bank.ids) if other != id_]
        enemies = rng.choice(pool, int(rng.random() < 1 / 3)).tolist()
        content = str(rng.choice(list(AREAS), p=list(AREAS.values())))
        items.append(PretestItem(id=id_, content=content, enemies=enemies))
    return items, dict(zip(new.ids, zip(kinds.tolist(), new.a, new.b, strict=True), strict=True))


def respond(rng, theta, kind, a, b):
    if rng.random() < (0.3 if kind == "skipped" else 0.02):
        return None
    right = 1 / (1 + math.exp(-a * (theta - (-5 if kind == "too easy" else b))))
    chance = {"reversed": 1 - right, "distractor": (1 - right) / 3, "flat": 0.5}.get(kind, right)
    return int(rng.random() < chance)


def sit(calibration, ledger, truth, rng, theta, vector, now):
    """A tenth are recent examinees again, a tenth bring exclusions, and a tenth drop out."""
    ledger.arrivals += 1
    person = ledger.arrivals - (rng.integers(1, 200) if rng.random() < 0.1 else 0)
    exclude = rng.choice(list(truth)[-BATCH:], 20).tolist() if rng.random() < 0.1 else []
    arrival = Arrival.model_construct(
        responses=vector, person_id=f"p{person}", exclude=exclude, prefetch=rng.random() < 0.5
    )
    stamina = rng.integers(TURNS) if rng.random() < 0.1 else TURNS
    calibration.expire(now)
    examinee, taken = calibration.arrive(f"e{ledger.arrivals}", arrival, now), []
    while examinee.assigned:
        for id_ in examinee.assigned:
            if id_ not in taken:
                ledger.check(id_, arrival, taken)
                taken.append(id_)
        if len(examinee.answers) == stamina:
            break
        id_ = examinee.assigned[0]
        calibration.answer(examinee, id_, respond(rng, theta, *truth[id_]), now)
        if calibration.items[id_].status != "active":
            ledger.closed.add(id_)
    calibration.journal.clear()
    if not examinee.assigned:
        calibration.forget(examinee)


def main(
    seed: int = 6005, responses: int = 333, per_month: int = 7000, selector: str = "min-variance"
):
    rng = np.random.default_rng(seed)
    bank = draw_items(rng, 250, "2pl", "op")
    settings = Settings(
        scale=1,
        seed=seed,
        selector=selector,
        target_responses=responses,
        items_per_examinee=TURNS,
        content_limits=dict.fromkeys(AREAS, LIMIT),
        max_exposure=EXPOSURE,
    )
    calibration = Calibration.create(settings, bank.as_operational(), [])
    cat, ledger, truth = adaptive_test(bank, bank), Ledger(), {}
    # Arrivals fall a little short of the need, so batches overlap and one more month ends the year.
    for month in range(MONTHS + 1):
        if month < MONTHS:
            items, written = write_batch(rng, month, bank)
            lifecycle.add_items(calibration, items)
            truth |= written
            for item in items:
                ledger.add(item)
        thetas = rng.normal(size=per_month)
        for k, vector in enumerate(vectors(cat, thetas, rng)):
            now = MONTH_SECONDS * (month + k / per_month)
            sit(calibration, ledger, truth, rng, thetas[k], vector, now)
        pool = calibration.items.values()
        lifecycle.withdraw(calibration, [item.id for item in pool if item.status == "paused"])
        lifecycle.approve(
            calibration, [i.id for i in pool if i.status == "retired" and not i.flags]
        )

    print(f"{ledger.arrivals:,} examinees, {ledger.given.total():,} assignments")
    print(f"constraints broken: {dict(ledger.broken)}")
    finished = [item for item in pool if item.status in ("retired", "approved")]
    print(f"finished with exactly N: {sum(i.responses == responses for i in finished):,}")
    print(f"statuses: {dict(Counter(str(item.status) for item in pool))}")
    stay = [(ledger.last_given[i.id] - ledger.added_at[i.id]) / per_month for i in finished]
    print(f"months in the field: median {np.median(stay):.2f}, longest {max(stay):.2f}")
    print(f"longest wait for an item's next examinee: {ledger.longest_gap:,} arrivals")
    for kind in (*BAD, "sound"):
        flags = Counter("+".join(i.flags) or "none" for i in pool if truth[i.id][0] == kind)
        print(f"{kind}: {dict(flags)}")


if __name__ == "__main__":
    typer.run(main)
