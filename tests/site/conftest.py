import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pytest
from playwright.sync_api import sync_playwright

from kb.site.live import LiveSite
from kb.site.preview import Preview
from tests.site.audit import FONTS
from tests.site.pages import serving
from tests.support import PROJECT, Base


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        # Without a graphics card, imitating one takes most of the time.
        yield playwright.chromium.launch(executable_path=chromium, args=[*quiet, "--disable-gpu"])


@pytest.fixture(scope="session")
def fonts():
    """Those that the audit sets its pages in."""
    lister = shutil.which("fc-list") or pytest.skip("fc-list is not on PATH")
    installed = subprocess.check_output([lister, ":", "family"], text=True)
    if absent := [font for font in FONTS if font not in installed]:
        pytest.skip(f"needs the fonts {', '.join(absent)}")


@pytest.fixture
def page(browser):
    """A page that fails its test on a script error, a dialog, a missing file or an outside request."""
    context, faults = browser.new_context(viewport={"width": 1280, "height": 900}), []
    page = context.new_page()

    def outside(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    context.route(lambda url: not url.startswith(("file:", "http://127.0.0.1:")), outside)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("response", lambda response: response.status < 400 or faults.append(response.url))
    yield page
    context.close()
    assert faults == []


@pytest.fixture(scope="session")
def library_site(tmp_path_factory):
    """The project's own site, in a subfolder."""
    out = tmp_path_factory.mktemp("www") / "group" / "知识 库"
    Base(PROJECT).kb("build", "--out", out, code=0)
    return out


@pytest.fixture(scope="module")
def served(library_site):
    """The address of that site on a web server, under a subpath."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with serving(partial(Quiet, directory=library_site.parents[1])) as port:
        yield f"http://127.0.0.1:{port}/group/知识 库"


@pytest.fixture
def preview(base):
    """The server of `kb serve`, without its watcher. `reports` has what it would tell the terminal."""
    with Preview(0) as server:
        server.reports = []
        server.site = LiveSite(base.root, "material", server.reports.append)
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()
