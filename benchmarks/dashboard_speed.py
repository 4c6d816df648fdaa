"""The service's processor time for each of the dashboard's requests, by the number of items.

python -m benchmarks.dashboard_speed
"""

from itertools import islice

import psutil

from calibrant.client.connection import path
from calibrant.engine.settings import Settings
from calibrant_sim.local_service import local_service
from calibrant_sim.over_http import RemoteRun
from calibrant_sim.reports.table import Table, print_table
from calibrant_sim.scenario import Scenario

SIZES = (500, 5_000, 50_000)
REPEATS = 10


def measure(client, process, size):
    """With `size` pretest items, as many operational ones, and 300 responses to the first."""
    scenario = Scenario.generated("2pl", 1)
    unused = Scenario.generated("2pl", 2, bank_size=size, pretest_size=size)
    bank, items = scenario.bank.as_operational(), scenario.pretest.as_pretest()
    bank += [i.model_copy(update={"id": f"x{i.id}"}) for i in unused.bank.as_operational()]
    items += unused.pretest.as_pretest()
    name, settings = str(size), Settings(scale=1, max_items_in_field=5, seed=1)
    RemoteRun(client, name, settings, bank[:size], items[:size]).feed(
        islice(scenario.stream(), 300)
    )

    def milliseconds(*parts, **params):
        client.send("GET", path("calibrations", name, *parts), params)
        before = sum(process.cpu_times()[:2])
        for _ in range(REPEATS):
            client.send("GET", path("calibrations", name, *parts), params)
        return f"{(sum(process.cpu_times()[:2]) - before) / REPEATS * 1000:.0f}"

    return [
        f"{size:,}",
        milliseconds("progress"),
        milliseconds("item-table"),
        milliseconds("item-table", sort="id", search="1"),
        milliseconds("bank-table"),
        milliseconds("items", items[0].id, "curve"),
    ]


if __name__ == "__main__":
    with local_service() as service, service.client() as client:
        process = psutil.Process(service.process.pid)
        rows = [measure(client, process, size) for size in SIZES]
    header = ["Items", "Progress", "Item table", "Searched and sorted", "Bank table", "Curve"]
    print("Processor time of a request, in ms")
    print_table(Table(header, rows))
