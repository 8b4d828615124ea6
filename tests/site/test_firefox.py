"""A smoke test in the machine's own Firefox, which Playwright can't drive."""

import shutil
from http.server import SimpleHTTPRequestHandler

import pytest
from marionette_driver import By, Keys, Wait
from marionette_driver.marionette import Marionette

from tests.site import audit
from tests.site.pages import serving
from tests.support import CLAIM

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="needs firefox-esr or firefox")

SCRIPT_ERRORS = """
return Services.console.getMessageArray()
  .filter(each => each instanceof Ci.nsIScriptError && !each.flags)
  .filter(each => each.sourceName.startsWith(arguments[0]))
  .map(each => each.errorMessage)
"""


@pytest.fixture
def firefox(tmp_path_factory, monkeypatch):
    """All that isn't for this machine goes to a proxy, which refuses it and fails the test."""
    outside, folder = [], tmp_path_factory.mktemp("firefox")

    class Refusing(SimpleHTTPRequestHandler):
        def parse_request(self):
            outside.append(self.raw_requestline)
            return False

    # Only so does a release of Firefox obey the setting that turns its remote settings off.
    monkeypatch.setenv("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1")
    with serving(Refusing) as port:
        proxy = {"type": 1, "http": "127.0.0.1", "ssl": "127.0.0.1", "http_port": port, "ssl_port": port}
        proxy |= {"failover_direct": False, "allow_bypass": False}
        prefs = {f"network.proxy.{name}": value for name, value in proxy.items()}
        prefs |= {"network.dns.disabled": True, "network.trr.mode": 5}
        started = {"workspace": str(folder), "gecko_log": str(folder), "headless": True, "prefs": prefs}
        browser = Marionette(bin=FIREFOX, app="fxdesktop", port=0, **started)
        try:
            browser.start_session()
            browser.timeout.implicit = 60
            yield browser
        finally:
            browser.quit(in_app=False, clean=True)
            browser.cleanup()
    assert set(outside) == set()


def script_errors(firefox, site):
    with firefox.using_context("chrome"):
        return firefox.execute_script(SCRIPT_ERRORS, [site])


def test_search_math_a_claim_the_table_and_the_graph(base, firefox):
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def faults():
        firefox.execute_script("for (const each of document.querySelectorAll('details')) each.open = true")
        view = audit.View(firefox.execute_script("return innerWidth"), "light")
        return firefox.execute_script(f"return (\n{audit.SCRIPT})(arguments[0])", [audit.rules_in(view)])

    base.card("DIS-math", r"text: 夹爪的滑移 $$\left(\frac{123}{\frac{4}{5}}\right)$$")
    base.kb("run", code=0)
    base.kb("build", code=0)
    site = (base.root / "_site").as_uri()

    firefox.navigate(f"{site}/index.html")
    find(".kb-search input").send_keys("夹爪滑移")
    assert "DIS-math" in find(".kb-results a").text
    find(".kb-search input").send_keys(Keys.ENTER)
    Wait(firefox, 60).until(lambda _: firefox.get_url().endswith("DIS-math.html"))
    fonts = """document.fonts.load('1em "kb math"').then(fonts => arguments[0](fonts.length))"""
    assert firefox.execute_async_script(fonts) == 1
    above, below, bracket = (find(each).rect for each in ("mfrac > :first-child", "mfrac mfrac", "mo"))
    assert above["y"] + above["height"] <= below["y"]
    assert above["x"] + above["width"] / 2 == pytest.approx(below["x"] + below["width"] / 2, abs=2)
    assert bracket["height"] > 2 * above["height"]

    for address, drawn in (
        (f"cards/{CLAIM}.html", ".kb-gauge svg"),
        ("library/cards.html?kind=CLM", "#kb-cards .kb-id"),
        (f"library/graph.html?card={CLAIM}", ".kb-focus"),
    ):
        firefox.navigate(f"{site}/{address}")
        assert find(drawn).is_displayed()
        assert faults() == [], address
    assert script_errors(firefox, site) == []

    base.write("_site/broken.html", "<!doctype html><meta charset=utf-8><script>planted()</script>")
    firefox.navigate(f"{site}/broken.html")
    [error] = Wait(firefox, 60).until(lambda _: script_errors(firefox, site))
    assert "planted" in error
