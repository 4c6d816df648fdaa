"""Steps that the browser tests share."""

from contextlib import contextmanager

PHONE = {"width": 360, "height": 740}
MARKUP = "<img src=x onerror=alert(1)><b>é 100% #?&"


def upload(text, name="items.csv"):
    return {"name": name, "mimeType": "text/csv", "buffer": text.encode()}


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def dialog(page):
    return page.get_by_role("dialog")


def notice(page):
    return page.get_by_role("status")


def preview(page):
    return page.get_by_role("region", name="Preview")


def stat(page, label):
    return page.locator(".stat", has_text=label).locator(".value")


def ids(page):
    return page.locator("td.name > :first-child")


def poll(page):
    """Refresh the page as the passing of time would, without the wait."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


@contextmanager
def held(page, url):
    """Keep the requests for `url` from the service until the block ends."""
    waiting = []
    page.route(url, lambda route: waiting.append(route))
    yield
    while not waiting:
        page.evaluate("new Promise(requestAnimationFrame)")
    for route in waiting:
        route.continue_()
    page.unroute(url)


def new1_is_reversed(person, item_id):
    return person.score(item_id) ^ (item_id == "new1")
