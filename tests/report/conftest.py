import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def show(browser, tmp_path):
    """Open a page offline. Any error, dialog or request for another file fails the test."""
    faults, pages = [], []

    def show(result, **device):
        path = tmp_path / "report.html"
        path.write_bytes((result if isinstance(result, str) else result.to_html()).encode())
        pages.append(page := browser.new_page(offline=True, **device))
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url == path.as_uri() or faults.append(sent.url))
        page.goto(path.as_uri())
        return page

    yield show
    for page in pages:
        page.close()
    assert faults == []
