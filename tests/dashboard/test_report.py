"""The technical report, in a browser."""

import random

import pytest

from calibrant.client import Client
from calibrant.engine.inputs.items import PretestItem
from tests.programme import BANK, draw, request, vector

# An id can hold no slash.
MARKUP = "\"'><img src=x onerror=alert(1)>&amp;{{7*7}}"
CLOSING = "</title></style></text></svg><script>alert(1)</script>"
FIELDS = ("calibration", "item", "bank", "label", "content", "set", "group", "factor", "level")
TEXT = {field: field + MARKUP for field in (*FIELDS, "key", "note", "by")}
TEXT |= {"option": CLOSING, "short": "<b>"}


@pytest.fixture(scope="module")
def report(site, tmp_path_factory):
    name = TEXT["calibration"]
    described = {field: TEXT[field] for field in ("label", "content", "set", "key")}
    item = PretestItem(id=TEXT["item"], **described)
    bank = [BANK[15].model_copy(update={"id": TEXT["bank"]}), *BANK[::3]]
    with site.client() as admin:
        limits = {"content_limits": {TEXT["content"]: 1}}
        admin.create(request(name, [item], operational_items=bank, target_responses=100, **limits))
        for number in range(100):
            rng, focal = random.Random(number), number % 2
            theta = rng.gauss(0, 1)
            about = {"attributes": {TEXT["factor"]: TEXT["level"] if focal else "other"}}
            arrival = vector(rng, theta, bank, group=TEXT["group"] if focal else "other", **about)
            admin.arrive(name, f"e{number}", arrival)
            score = draw(rng, theta, 1.5, 2 * focal - 1)
            option = TEXT["key" if score else rng.choice(["option", "short"])]
            admin.answer(name, f"e{number}", item.id, score, response=option)
        with Client(site.url, admin.create_key("admin", label=TEXT["by"]).key) as committee:
            committee.act(name, "withdraw", [item.id], note=TEXT["note"])
        path = tmp_path_factory.mktemp("report") / "report.html"
        path.write_bytes(admin.report(name))
    return path


def test_users_text_stays_text_and_nothing_is_fetched(browser, report):
    # Without the page's own policy, which would hide a failure to escape.
    with browser.new_context(bypass_csp=True) as context:
        page, seen = context.new_page(), []
        page.on("request", lambda request: seen.append(request.url))
        page.on("dialog", lambda dialog: (seen.append(dialog.message), dialog.dismiss()))
        page.goto(report.as_uri())
        shown = page.text_content("body")
        assert [field for field, text in TEXT.items() if text not in shown] == []
        assert TEXT["calibration"] in page.title()
        assert "<b>" in page.locator("svg text").all_text_contents()
        assert page.locator("img, script, [onerror]").count() == 0
        assert seen == [report.as_uri()]


def test_the_policy_allows_its_styles_and_long_text_fits_a_printed_page(browser, report):
    with browser.new_context(viewport={"width": 688, "height": 1000}) as context:  # A4's text
        page, complaints = context.new_page(), []
        page.on("console", lambda message: complaints.append(message.text))
        page.emulate_media(media="print")
        page.goto(report.as_uri())
        assert page.evaluate("getComputedStyle(document.querySelector('.line')).fill") == "none"
        assert page.evaluate("document.documentElement.scrollWidth") <= 688
        assert complaints == []
