import re

import httpx
import numpy as np
import pytest
from scipy.special import expit

from calibrant.client import Client
from calibrant.schemas.corrections import Rescore
from calibrant.schemas.files import Upload
from tests.programme import BANK, pretest, request
from tests.report import exam
from tests.report.reading import drawn, number, part, tables, words

NAME, TARGET = "reported", 150
CARD = {item.id: f"item-{k}" for k, item in enumerate(exam.ITEMS, 1)}


@pytest.fixture(scope="module")
def admin(service):
    with service.client() as client:
        exam.run(client, NAME, TARGET)
        with Client(service.url, client.create_key("admin", label="Committee").key) as committee:
            committee.void(NAME, ["examinee-7", "examinee-8"], note="Cheating")
            committee.act(NAME, "approve", ["sound", "essay"], note="Accepted in January")
            committee.act(NAME, "withdraw", ["flat"], note="Ambiguous")
        yield client


@pytest.fixture(scope="module")
def reply(service, admin):
    """To a viewer."""
    key = admin.create_key("viewer", [NAME]).key
    url = f"{service.url}/v1/calibrations/{NAME}/report"
    return httpx.get(url, headers={"Authorization": f"Bearer {key}"}, timeout=60).raise_for_status()


def test_it_names_no_examinee_and_can_load_nothing(reply):
    assert not re.search(r"examinee-\d|person-\d|<script|<img|<link|url\(|https?:", reply.text)
    policy = reply.headers["content-security-policy"]
    assert policy.startswith("default-src 'none'; style-src 'sha256-")
    assert policy.endswith("sandbox")
    assert reply.headers["cache-control"] == "no-store"


def test_the_table_gives_the_api_s_numbers(admin, reply):
    [[headings, *rows]] = tables(part(reply.text, "items"))
    assert [row[0].removesuffix(" †") for row in rows] == list(CARD)
    for item_id, row in zip(CARD, rows, strict=True):
        item, cells = admin.item(NAME, item_id), dict(zip(headings, row, strict=True))
        figures = item.statistics
        expected = [item.responses, item.a, item.b, figures.adjusted_p_value, figures.infit]
        shown = [number(cells[name]) for name in ("N", "a", "b", "p", "Infit")]
        assert shown == pytest.approx(expected, abs=0.0051)
        assert (cells["Status"], cells["Verdict"]) == (item.status, item.verdict)
        assert ("DIF too high" in cells["Reasons and flags"]) == (item.dif_class == "C")
        assert cells["DIF"] == (item.dif_class or "–")
        assert cells["Item"].endswith("†") == (item.status in ("active", "paused"))


def test_a_card_draws_the_estimate_and_the_responses(admin, http, reply):
    item, card = admin.item(NAME, "guessable"), part(reply.text, CARD["guessable"])
    [(theta, fitted)] = drawn(card, "Share answering right", "line")
    curve = item.c + (1 - item.c) * expit(item.a * (theta - item.b))
    assert fitted == pytest.approx(curve, abs=0.004)
    [(theta, information)] = drawn(card, "Information", "line")
    rise = item.a * (curve - item.c) * (1 - curve) / (1 - item.c)
    assert information == pytest.approx(rise**2 / (curve * (1 - curve)), abs=0.01)
    [points] = drawn(card, "Share answering right", "dots")
    bins = http.get(f"/v1/calibrations/{NAME}/items/guessable/curve").json()["bins"]
    expected = [(each["theta"], each["observed"]) for each in bins if each["responses"] >= 5]
    assert np.transpose(points) == pytest.approx(np.array(expected), abs=0.01)
    shares = [y for _, y in drawn(card, "Share choosing each option", "line")]
    options = [each.share_by_ability for each in item.statistics.options]
    assert np.array(shares) == pytest.approx(np.array(options), abs=0.004)


@pytest.mark.parametrize(("item_id", "scores"), [("essay", 4), ("graded", 3)])
def test_each_score_has_a_curve_and_points(reply, item_id, scores):
    for style in ("line", "dots"):
        paths = drawn(part(reply.text, CARD[item_id]), "Share earning each score", style)
        assert len(paths) == scores
        assert np.sum([y for _, y in paths], axis=0) == pytest.approx(1, abs=0.005)


def test_exclusions_are_counted_by_reason(admin, reply):
    log = b"".join(admin.export_responses(NAME)).decode()
    answered = [int(number) for number in re.findall(r"^examinee-(\d+),sound,", log, re.MULTILINE)]
    [[_, *rows]] = tables(part(reply.text, "exclusions"))
    counts = {reason: int(count) for reason, count, _ in rows}
    assert counts == {
        "The examinee’s test was voided": 2 * len(exam.ITEMS),
        "The answer came too quickly to be more than a guess (the limit is 3 s)": sum(
            number % exam.RAPID == 0 for number in answered
        ),
        "The examinee left the item unanswered": admin.item(NAME, "sound").omitted,
    }
    assert "2 tests were voided" in words(part(reply.text, "exclusions"))


def test_a_wrong_key_is_named(reply):
    assert "another key for wrong-key (C)" in words(part(reply.text, "summary"))
    [[_, *options], *_] = tables(part(reply.text, CARD["wrong-key"]))
    assert [row[0] for row in options] == ["A (key)", "B", "C (looks right)", "D"]


def test_dif_and_drift_name_the_items_at_fault(admin, reply):
    _, [_, *rows] = tables(part(reply.text, "dif"))
    assert ["unfair", "group", "fr", "en"] in [row[:4] for row in rows]
    [[_, *rows]] = tables(part(reply.text, "drift"))
    shifts = {i.id: i.drift.shift for i in admin.bank(NAME) if "drift" in i.flags}
    assert {row[0]: number(row[3]) for row in rows} == pytest.approx(shifts, abs=0.0051)
    assert shifts["op15"] < -1


def test_the_approved_items_add_their_information(admin, reply):
    [[_, before, approved, *_]] = tables(part(reply.text, "information"))
    everyone = admin.calibration(NAME).populations[0]
    theta = everyone.mean

    def information(a, thresholds):
        """The variance of the score, times a², as for any partial-credit item."""
        weights = np.exp(np.cumsum([0, *(a * (theta - each) for each in thresholds)]))
        return a**2 * np.cov(np.arange(len(weights)), aweights=weights, ddof=0)

    new = [admin.item(NAME, item_id) for item_id in ("sound", "essay")]
    assert number(before[3]) == pytest.approx(sum(information(i.a, [i.b]) for i in BANK), abs=0.1)
    added = sum(information(item.a, item.thresholds) for item in new)
    assert number(approved[3].split()[0]) == pytest.approx(added, abs=0.06)


def test_decisions_say_who_and_why(reply):
    [[_, *rows]] = tables(part(reply.text, "decisions"))
    assert [row[1:] for row in rows[-2:]] == [
        ["Committee", "Approved. Accepted in January", "sound, essay"],
        ["Committee", "Withdrawn. Ambiguous", "flat"],
    ]
    assert re.fullmatch(r"Tests voided\. .*examinees: 2; responses: 14\. Cheating", rows[-3][2])
    assert sum("Bank changed" in row[2] for row in rows) == 1
    assert re.search(r"Withdrawn\. Committee, .*Ambiguous", words(part(reply.text, CARD["flat"])))


@pytest.mark.parametrize("items", [[], exam.ITEMS])
def test_a_calibration_with_no_examinee_has_a_report(client, name, items):
    client.create(request(name, items, operational_items=[]))
    page = client.report(name)
    assert "No examinee has a response that counts." in words(part(page, "sample"))
    assert page.count(b"It has no estimate.") == len(items)
    assert not re.search(rb"\b(None|nan)\b", page)


def test_a_large_pool_read_whole_agrees_with_its_items_read_alone(client, name):
    """Past 20,000 responses, they are read by examinee and not by item."""
    rng, bank, count = np.random.default_rng(1), BANK[10:20], 1_050
    items = pretest(20)
    theta = rng.normal(size=(count, 1))
    scores = rng.random((count, 30)) < expit(theta - rng.normal(size=30) / 2)
    rows = [["examinee_id", *(item.id for item in (*bank, *items))]]
    rows += [[f"e{k}", *map(int, row)] for k, row in enumerate(scores)]
    text = "\n".join(",".join(map(str, row)) for row in rows)
    client.create(request(name, items, operational_items=bank, quality_checks=False))
    client.upload_responses(name, Upload(text.encode(), "responses.csv"))
    client.void(name, ["e0", f"e{count - 1}"])
    client.rescore(name, Rescore(item=bank[0].id, drop=True))
    page = client.report(name)
    assert "1,048 examinees" in words(part(page, "sample"))
    assert "9.0 each on average" in words(part(page, "sample"))
    assert "Excluded. 2 voided." in words(part(page, "item-20"))
    whole = client.items(name, statistics=True)[-1]
    alone = client.item(name, whole.id).statistics
    assert (whole.statistics.responses, whole.statistics.p_value) == (1_048, alone.p_value)
    own = scores[1:-1, rows[0].index(whole.id) - 1]
    rest = scores[1:-1, 1:].sum(axis=1) - own
    assert whole.statistics.point_biserial == pytest.approx(np.corrcoef(own, rest)[0, 1])
