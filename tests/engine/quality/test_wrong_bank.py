"""A bank is refused off the θ scale, and warned of where the responses contradict it."""

import numpy as np
import pytest

from benchmarks.defaults.wrong_bank import CASES, TESTS, outcome
from calibrant.batch.bank_check import bank_warnings, drift_in
from calibrant.batch.cohort import Cohort
from calibrant.engine.facts.bank import BankRevised
from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.engine.items import revising
from calibrant.engine.items.columns import columns_of
from calibrant.engine.methods import MethodSettings
from calibrant.errors import Invalid
from calibrant.formats.items import read_bank
from calibrant.formats.responses import read_responses
from tests.programme import BANK, create

SCALED = [item.model_copy(update={"b": 500 + 45 * item.b}) for item in BANK]


@pytest.mark.parametrize("test", TESTS)
@pytest.mark.parametrize("case", CASES)
def test_misread_banks_alone_are_warned_of_or_refused(case, test):
    assert outcome(np.random.default_rng(1), case, test) == CASES[case][2]


def test_a_few_wild_items_or_many_flat_ones_are_accepted():
    flat = [OperationalItem(id=f"flat{n}", a=0.05, b=30) for n in range(12)]
    calibration = create(bank=[*SCALED[:4], *BANK[4:], *flat])
    assert calibration.warnings == []


def test_a_revision_off_the_scale_is_refused_whole():
    calibration = create()
    with pytest.raises(Invalid, match=r"6 of 6 items have \|b\| > 10"):
        revising.revise(calibration, SCALED[:6])
    assert calibration.bank.items == BANK


def test_a_bank_stored_off_the_scale_is_warned_of_and_can_be_mended_in_parts():
    calibration = create()
    calibration.record(BankRevised(columns_of(SCALED)))
    revising.revise(calibration, [*BANK[:10], *SCALED[10:]])
    assert "can't be on the θ scale" in calibration.warnings[0]
    revising.revise(calibration, BANK[10:])
    assert calibration.warnings == []


def test_no_real_bank_is_warned_of(shared):
    found = {}
    for file in (shared / "real").glob("*/responses.csv.gz"):
        with file.open("rb") as stream:
            responses = read_responses(stream, file.name)
        for path in [*file.parent.glob("*/bank.csv"), *file.parent.glob("*/operational.csv")]:
            bank = read_bank(path.read_bytes(), path.name, 1.0)
            others = set(responses.items) - {item.id for item in bank}
            new = [PretestItem(id=id_, max_score=9) for id_ in sorted(others)]
            assert create(0, bank).warnings == []
            cohort = Cohort(responses, bank, MethodSettings(scale=1), new)
            found[path] = bank_warnings(cohort.bank, drift_in(cohort))
    assert len(found) > 10
    assert not any(found.values())
