"""Driving a page in Chromium. Import the `visit` fixture into a test module, and mark its tests slow."""

import shutil
from contextlib import contextmanager
from dataclasses import dataclass, field

import pytest
from playwright.sync_api import Page, sync_playwright

PHONE, DESKTOP = (360, 740), (1440, 900)


@dataclass
class Visit:
    page: Page
    errors: list = field(default_factory=list)
    requests: list = field(default_factory=list)

    def assert_clean(self):
        """No console error, no request beyond the file itself, and no sideways scrolling."""
        assert self.errors == []
        assert self.requests == []
        assert self.page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth") <= 0


@contextmanager
def chromium():
    """Yields `visit(path, size) -> Visit`. WebGL is drawn in software, and any request is recorded and refused."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--enable-unsafe-swiftshader"]
        )

        def visit(path, size=DESKTOP):
            address = path.resolve().as_uri()
            seen = Visit(browser.new_page(viewport={"width": size[0], "height": size[1]}))

            def refuse(route):
                seen.requests.append(route.request.url)
                route.abort()

            seen.page.route(lambda url: url != address and not url.startswith(("data:", "blob:")), refuse)
            seen.page.on("console", lambda message: message.type == "error" and seen.errors.append(message.text))
            seen.page.on("pageerror", lambda error: seen.errors.append(str(error)))
            seen.page.goto(address)
            seen.page.evaluate("document.fonts.ready.then(() => true)")
            return seen

        yield visit
        browser.close()


@pytest.fixture
def visit():
    # Playwright keeps an event loop running in this thread while it is open, so it lasts for one test only.
    with chromium() as opener:
        yield opener
