from calibrant_sim.study.findings import findings
from calibrant_sim.study.results import Results, published


def verdicts(change):
    unknown = dict.fromkeys(["bias_a", "bias_b", "examinees", "unevenness"])
    rows = {
        condition: unknown | {name: change(rmse) for name, rmse in row.items()}
        for condition, row in published().rows.items()
    }
    return [finding.holds for finding in findings(Results(rows))]


def test_the_papers_own_table_passes_every_finding_that_it_can_show():
    assert [x for x in verdicts(lambda rmse: rmse) if x is not None] == [True] * 9


def test_the_table_turned_upside_down_fails_every_finding_that_has_a_direction():
    assert verdicts(lambda rmse: 1 / rmse).count(False) >= 7
