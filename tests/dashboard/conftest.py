import re
import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

from calibrant_sim.local_service import local_service
from tests.servers import require

PATIENCE_MS = 60_000
QUIET = [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def site():
    with local_service() as service:
        yield service


@pytest.fixture
def admin(site):
    with site.client() as client:
        yield client


# Not for the session: Playwright keeps an event loop running, in which asyncio.run would fail.
@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    require(chromium, "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser, site):
    """Signed out. It fails the test on a script error, or on a request to any other host."""
    faults = []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    with browser.new_context(base_url=site.url) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.route(re.compile(f"^(?!{re.escape(site.url)}/)"), refuse)
        context.on("weberror", lambda raised: faults.append(raised.error.stack))
        yield context.new_page()
    assert faults == []


@pytest.fixture
def visit(page, site):
    """Opens a page signed in, such as `visit(calibration="math", item="new1")`."""
    page.add_init_script(f"sessionStorage.setItem('calibrant-key', '{site.key}')")
    return lambda **place: page.goto(f"/#/?{urlencode(place)}")
