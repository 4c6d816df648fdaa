"""The API reference behind a proxy that serves the service under a path prefix."""

import pytest
from playwright.sync_api import expect

from tests.api.wire import caddy

CADDYFILE = """{
	admin off
}
:8000 {
	respond /healthz "the proxy's own"
	handle_path /tools/calibrant/* {
		reverse_proxy 127.0.0.1:PORT
	}
}
"""


@pytest.mark.long
def test_the_api_reference_works_behind_a_path_prefix(browser, site, tmp_path):
    caddyfile = CADDYFILE.replace("PORT", str(site.port))
    with caddy(tmp_path, caddyfile) as port, browser.new_context() as context:
        prefix = f"http://127.0.0.1:{port}/tools/calibrant/"
        asked = []
        context.on("request", lambda request: asked.append(request.url))
        page = context.new_page()
        page.goto(prefix + "docs")
        assert [url for url in asked if not url.startswith(prefix)] == []
        page.get_by_text("/healthz", exact=True).click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text('"ok"')
        assert prefix + "healthz" in asked
