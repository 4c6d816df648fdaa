"""`fit`'s estimates against R's, on real examinees."""

import pytest

from benchmarks.real_data import RealSet
from tests.batch.data import fit_real, flags

SETS = ["npi", "pisa2012_us_math", "enem2009_humanities", "enem2009_math", "credential_form1"]


def assert_close(pairs, tolerance, se_tolerance):
    assert len(pairs) >= 6
    for item, expected in pairs:
        assert item.responses == expected["n"]
        for name in "ab":
            assert getattr(item.estimate, name) == pytest.approx(expected[name], abs=tolerance)
            error = getattr(item.estimate, f"se_{name}")
            assert error == pytest.approx(expected[f"se_{name}"], rel=se_tolerance)


def placeable(pairs):
    return [pair for pair in pairs.values() if pair[1]["a"] > 0.3 and abs(pair[1]["b"]) < 4]


@pytest.mark.parametrize("name", SETS)
def test_mem_matches_mirt(shared, name):
    assert_close(placeable(fit_real(shared, name, "mem", "mem_normal_mirt")), 0.005, 0.01)


def test_mem_with_a_fixed_population_matches_mirt(shared):
    pairs = fit_real(shared, SETS[1], "mem", "mem_n01_mirt", population={"kind": "fixed"})
    assert_close(placeable(pairs), 0.005, 0.01)


@pytest.mark.parametrize("name", SETS[:3])
@pytest.mark.parametrize(
    ("estimator", "method"), [("jml-itpar", "fixed_ml_glm"), ("oem", "oem_glm")]
)
def test_the_studys_estimators_match_glm(shared, name, estimator, method):
    pairs = fit_real(shared, name, estimator, method)
    inside = {k for k, (_, e) in pairs.items() if 0.01 < e["a"] < 3 and abs(e["b"]) < 4}
    assert_close([pairs[k] for k in inside], 0.005, 0.01)
    outside = {k for k, (item, _) in pairs.items() if "at_bound" in flags(item)}
    assert outside == pairs.keys() - inside == ({"CH60196"} if "enem" in name else set())


POLYTOMOUS = [
    "czmatura2019_math/gpcm",
    "czmatura2019_math/pcm",
    "pisa2009_us_reading/gpcm",
    "pisa2009_us_reading/pcm",
    "timss2007_rus_science/gpcm",
    "promis_depression/grm",
    "promis_depression/grm_official",
]


@pytest.mark.parametrize("name", POLYTOMOUS)
def test_mem_matches_mirt_on_items_with_several_scores(shared, name):
    real = RealSet(shared / "real" / name)
    gaps, error_gaps = real.gaps_of_mem()
    assert len(gaps) > 12
    assert gaps.max() < 0.01
    assert error_gaps.max() < 0.02
