"""Signing in and out, and what a browser gets without a key."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.dashboard.driving import poll, press
from tests.programme import request, sit


def sign_in(page, key):
    page.get_by_label("Admin key").fill(key)
    page.keyboard.press("Enter")


def test_only_an_admin_key_opens_the_page_asked_for(page, site, admin, name):
    admin.create(request(name))
    page.goto(f"/#/?calibration={name}")
    expect(page.get_by_label("Admin key")).to_be_focused()
    assert name not in page.content()

    sign_in(page, "not the key, ünïcode 鍵")
    expect(page.get_by_text("That key isn’t valid.")).to_be_visible()
    sign_in(page, admin.create_key("delivery").key)
    expect(page.get_by_text("That is a delivery key.")).to_be_visible()
    sign_in(page, site.key)
    expect(page.get_by_role("link", name="new0")).to_be_visible()
    assert page.context.cookies() == []
    assert page.evaluate("localStorage.length") == 0


def test_a_link_signs_in_all_tabs_and_signing_out_ends_them_all(page, site):
    page.goto(f"/#key={site.key}")
    expect(page.get_by_role("heading", name="Calibrations", exact=True)).to_be_visible()
    assert site.key not in page.url

    other = page.context.new_page()
    other.goto("/")
    other.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("Admin key")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Admin key")).to_be_visible()


def test_revoking_the_key_clears_an_open_page(page, admin, name):
    admin.create(request(name))
    key = admin.create_key("admin", calibrations=[name])
    page.goto(f"/#key={key.key}")
    expect(page.get_by_role("link", name=name)).to_be_visible()
    admin.revoke_key(key.id)
    poll(page)
    expect(page.locator(".caution")).to_contain_text("You were signed out. This key was revoked on")
    expect(page.get_by_label("Admin key")).to_be_visible()
    assert name not in page.content()


def test_a_request_without_the_header_does_nothing_though_signed_in(page, visit, admin, name):
    admin.create(request(name))
    visit(calibration=name)
    # All that another site could have the browser send.
    post = """url => fetch(url, {method: "POST", credentials: "include",
        body: '{"action": "withdraw", "items": ["new0"]}'}).then(reply => reply.status)"""
    assert page.evaluate(post, f"/v1/calibrations/{name}/item-actions") == 401
    assert admin.item(name, "new0").status == "active"


@pytest.mark.long
def test_the_api_reference_works_offline(page):
    page.goto("/docs")
    page.get_by_text("/healthz", exact=True).click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"ok"')


def test_files_are_compressed_cacheable_and_under_a_strict_policy(site):
    with httpx.Client(base_url=site.url, timeout=60) as http:
        policy = http.get("/").headers["content-security-policy"]
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy

        library = http.get("/dashboard/vendor/d3.js")
        assert library.num_bytes_downloaded < len(library.content) / 2
        again = http.get(library.url, headers={"If-None-Match": library.headers["etag"]})
        assert again.status_code == 304
        plain = http.get(library.url, headers={"Accept-Encoding": "identity"})
        assert plain.num_bytes_downloaded == len(library.content)
        assert http.get("/dashboard/assets.py").status_code == 404


@pytest.mark.long
def test_a_viewer_reads_every_tab_and_the_report_and_is_offered_no_change(page, admin, name):
    admin.create(request(name, 2))
    sit(admin, name, range(2))
    admin.void(name, ["e0"])
    refused = []
    page.on("response", lambda reply: reply.ok or refused.append(reply.url))
    page.goto(f"/#key={admin.create_key('viewer', calibrations=[name]).key}")
    expect(page.get_by_role("link", name=name)).to_be_visible()
    expect(page.get_by_role("link", name="New calibration")).to_have_count(0)
    page.get_by_role("link", name=name).click()
    tabs = {
        "Pretest items": "new1",
        "Operational bank": "op29",
        "Examinees": "Populations",
        "Corrections": "Tests voided",
        "History": "Calibration created",
        "Settings": "Responses per item",
    }
    for tab, text in tabs.items():
        page.get_by_role("link", name=tab).click()
        expect(page.locator(".panel")).to_contain_text(text)
        expect(page.locator("main button:not(th *)")).to_have_text(["Export", "Report"])
        expect(page.get_by_role("checkbox")).to_have_count(0)

    with page.expect_download() as saved:
        press(page, "Report")
    assert saved.value.suggested_filename == f"{name}-report.html"
    assert "new1" in saved.value.path().read_text()
    press(page, "Export")
    expect(page.locator("[name=content]")).not_to_contain_text("Responses")
    assert refused == []
