"""The dashboard's pages, each opened afresh in Chromium and timed until it has loaded."""

import shutil
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from benchmarks.large_store import ID
from benchmarks.sweep.parts import with_status
from tests.dashboard.conftest import QUIET

PATIENCE_MS = 120_000


def pages(watch):
    if not (chromium := shutil.which("chromium")):
        raise SystemExit("The pages need Chromium.")
    item, operational = with_status(watch, "retired")[0], watch.programme.bank.ids[0]
    with sync_playwright() as playwright:
        tab = Tab(watch, playwright.chromium.launch(executable_path=chromium, args=QUIET))
        tab.open("sign in")
        tab.page.add_init_script(f"sessionStorage.setItem('calibrant-key', '{watch.service.key}')")
        tab.open("overview")
        tab.open("new calibration", create=1)
        tab.open("pretest item", calibration=ID, item=item)
        tab.open("operational item", calibration=ID, tab="bank", item=operational)
        tab.open("calibration", calibration=ID)
        others = tab.page.locator("nav.tabs a:not([aria-current])").all()
        for name, link in {a.inner_text(): a.get_attribute("href") for a in others}.items():
            tab.follow(f"calibration, {name.lower()}", link)


class Tab:
    def __init__(self, watch, browser):
        self.watch, self.page = watch, browser.new_page(base_url=watch.service.url)
        self.page.set_default_timeout(PATIENCE_MS)
        self._unanswered = set()
        self.page.on("request", lambda request: self._unanswered.add(request))
        for event in ("requestfinished", "requestfailed"):
            self.page.on(event, lambda request: self._unanswered.discard(request))

    def open(self, name, **place):
        self.follow(name, f"#/?{urlencode(place)}")

    def follow(self, name, link):
        page = self.page
        page.goto("about:blank")  # or only the fragment would change, and nothing load
        self._unanswered.clear()
        with self.watch.timing("page", name):
            page.goto(f"/{link}")
            page.locator("main h1").wait_for()
            while page.locator(".loading").count() or self._unanswered:
                if trouble := page.locator("#trouble").inner_text():
                    raise SystemExit(f"The page {name!r} failed: {trouble}")
                page.wait_for_timeout(10)
