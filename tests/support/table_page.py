"""Playing on the virtual table's page."""

from playwright.sync_api import expect


def settled(page):
    """Wait until the page has finished its gesture. Returns the button that does what is next."""
    button = page.locator(".status .next")
    expect(button).to_have_attribute("aria-disabled", "false")
    return button


def tap(page, what):
    settled(page)
    (page.locator(what) if isinstance(what, str) else what).click()
    settled(page)


def drag(page, piece, place):
    settled(page)
    expect(page.locator(".tap-guard")).to_have_count(0)  # a forced drag would begin on it
    page.locator(piece).drag_to(page.locator(place), force=True)
    settled(page)


def display(page):
    return page.get_by_role("status", name="Display")


def play_on(page, done, most=600):
    """Press the suggested button until `done()`."""
    for _ in range(most):
        settled(page)
        if done():
            return
        page.locator(".status .next").click()
    raise AssertionError(f"stuck at: {page.locator('.status').inner_text()}")
