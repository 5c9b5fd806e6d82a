"""The system's Chromium, on plain http as at a venue."""

import contextlib
import os
import shutil
import signal

import pytest

from tests.rigs.needs import missing

# Browsers treat 127.0.0.1 as secure, which would hide what a venue's address takes away.
HOST = "tourney.test"
ARGUMENTS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP *.{HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
]
SIZES = {
    "phone": {"viewport": {"width": 360, "height": 740}, "has_touch": True},
    "tablet": {"viewport": {"width": 1024, "height": 768}, "has_touch": True},
    "laptop": {"viewport": {"width": 1280, "height": 800}},
}
REPORT_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) => reportError(
  new Error(`Content security policy: ${event.violatedDirective} blocked ${event.blockedURI}`)));
"""
STICKING_OUT = """() => {
  const width = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth <= width) return null;
  return [...document.body.querySelectorAll("*")]
    .filter((node) => node.getBoundingClientRect().right > width || node.getBoundingClientRect().left < 0)
    .slice(0, 5)
    .map((node) => node.cloneNode().outerHTML);
}"""


def find_chromium():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


def plain_http(url):
    """A loopback address, as a phone in the hall would see it."""
    return url.replace("127.0.0.1", HOST, 1)


def watch(context):
    """A list that gathers the uncaught errors and policy violations of a context's pages."""
    errors = []
    context.add_init_script(REPORT_VIOLATIONS)
    context.on("weberror", lambda report: errors.append(report.error.stack or report.error.message))
    return errors


@pytest.fixture(scope="session")
def browser_driver():
    """Playwright itself, for tests that launch and kill a browser of their own."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)  # A busy machine is slow, which is for benchmarks to find.

    if find_chromium() is None:
        missing("Chromium is not installed (Debian: chromium-headless-shell).")
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def chromium(browser_driver):
    browser = browser_driver.chromium.launch(executable_path=find_chromium(), args=ARGUMENTS)
    yield browser
    browser.close()


@pytest.fixture
def open_page(chromium):
    """Open a page on a new device. Further options, such as `locale`, go to Playwright's context."""
    devices = []

    def open_page(size="laptop", **options):
        context = chromium.new_context(**{**SIZES[size], "reduced_motion": "reduce", **options})
        devices.append((context, watch(context)))
        return context.new_page()

    yield open_page
    for context, _ in devices:
        context.close()
    errors = [error for _, errors in devices for error in errors]
    assert not errors, "\n".join(errors)


def assert_accessible(page):
    """axe has no serious finding."""
    from axe_playwright_python.sync_playwright import Axe

    # Preloading fetches the stylesheets again, which is slow and serves only experimental rules.
    options = {"resultTypes": ["violations"], "preload": 0, "rules": {"target-size": {"enabled": 1}}}
    findings = [
        f"{violation['id']}: {node['html'][:200]}\n{node.get('failureSummary', '')}"
        for violation in Axe().run(page, options=options).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"][:3]
    ]
    assert not findings, "\n".join([page.url, *findings])


def assert_fits(page):
    """The page does not scroll sideways."""
    culprits = page.evaluate(STICKING_OUT)
    assert culprits is None, f"{page.url} scrolls sideways: {culprits}"


def kill(context):
    """End the processes of a browser that a test has launched, as a flat battery would."""
    from playwright.sync_api import Error

    for process in context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]:
        with contextlib.suppress(ProcessLookupError):
            os.kill(process["id"], getattr(signal, "SIGKILL", signal.SIGTERM))
    with contextlib.suppress(Error):
        context.close()
