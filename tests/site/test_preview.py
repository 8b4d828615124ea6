"""`kb serve`: whatever it shows is made from the files as they are now."""

import os
import re
import subprocess
import sys
import threading
import weakref

import pytest
from playwright.sync_api import expect

from kb.library import rereading
from kb.site import pages, project, watching
from kb.site.live import LiveSite
from tests.site.pages import Page, get
from tests.support import CHECK, CLAIM, CLAIM_FILE

CLAIM_PAGE, CHECK_PAGE = f"/cards/{CLAIM}.html", f"/cards/{CHECK}.html"
PATIENCE = 60


def text(preview, path):
    return Page(get(preview, path)[2].decode().rpartition("<script data-changes")[0]).text


@pytest.fixture
def watched(preview, monkeypatch):
    """With the watcher, and only the system's events to wake it."""
    monkeypatch.setattr(watching, "_LEAST_PAUSE", 3600)
    stop = threading.Event()
    threading.Thread(target=watching.follow, args=(preview.site, stop), daemon=True).start()
    yield preview
    stop.set()


def counted(monkeypatch, module, name):
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: (calls.append(given), real(*given))[1])
    return calls


def test_it_serves_the_bytes_that_a_build_writes(base, preview):
    base.write("site/notes/more.md", "# More\n\n![a](a.png) [[CPT-cvar]]")
    base.write("site/notes/a.png", b"\x89PNG\r\n")
    base.kb("run", code=0)
    base.kb("build", code=0)
    for path in (
        CLAIM_PAGE,
        "/index.html",
        "/library/matrix.html",
        "/notes/more.html",
        "/notes/a.png",
        "/assets/kb/texts.js",
    ):
        served = get(preview, path)[2].partition(b"<script data-changes")[0]
        assert served == (base.root / f"_site{path}").read_bytes(), path


def test_a_save_parses_one_card_and_makes_one_page(base, preview, monkeypatch):
    get(preview, "/")
    parsed, made = counted(monkeypatch, rereading, "load_card"), counted(monkeypatch, pages, "card_page")
    monkeypatch.setattr(project, "ENGINES", {})
    base.edit("cards/CPT-cvar.yaml", "title: ", "title: Edited ")
    assert "Edited" in text(preview, "/cards/CPT-cvar.html")
    assert [file for *_, file, _ in parsed] == ["cards/CPT-cvar.yaml"]
    assert len(made) == 1


def test_a_save_frees_the_last_reading(base):
    base.kb("run", code=0)
    readings = []
    site = LiveSite(base.root, "material", lambda website: readings.append(weakref.ref(website.library)))
    for _ in range(2):
        for address in ("index.html", CLAIM_PAGE[1:], "library/matrix.html", "assets/kb/texts.js"):
            assert site.at(address).status == 200
        base.edit(CLAIM_FILE, "title: ", "title: Edited ")
        site.refresh()
    assert [reading() is None for reading in readings] == [True, True, False]


def test_without_any_event_a_request_still_gets_todays_state(base, preview):
    assert "not run" in text(preview, CHECK_PAGE)
    base.kb("run", code=0)
    assert "stale" not in text(preview, CHECK_PAGE) and "meets" in text(preview, CHECK_PAGE)
    base.append("data/episodes.csv", base.read("data/episodes.csv").splitlines()[-1] + "\n")
    assert "stale" in text(preview, CHECK_PAGE)


def test_a_removed_card_and_a_mended_one(base, preview):
    saved = base.read(CLAIM_FILE)
    (base.root / CLAIM_FILE).unlink()
    assert get(preview, CLAIM_PAGE)[0] == 404 and "dangling-link" in text(preview, "/")
    base.write(CLAIM_FILE, saved)
    assert get(preview, CLAIM_PAGE)[0] == 200 and "dangling-link" not in text(preview, "/")


@pytest.mark.parametrize(
    ("path", "content", "said"),
    [
        ("mkdocs.yml", "nav: [<b>", "mkdocs.yml is not valid YAML"),
        ("site/page.md", "词表".encode("gbk"), "site/page.md: save it as UTF-8"),
        ("site/cards/<b>.md", "", "site/cards/<b>.md: move it"),
    ],
    ids=["settings", "encoding", "taken"],
)
def test_a_failure_takes_the_place_of_every_page_until_it_is_mended(base, preview, path, content, said):
    assert "untested" in text(preview, CLAIM_PAGE)
    base.write(path, content)
    for address in (CLAIM_PAGE, "/", "/assets/kb/cards.js"):
        assert get(preview, address)[0] == 500
        assert said in text(preview, address) and "untested" not in text(preview, address)
    assert said in str(preview.reports[-1])
    (base.root / path).unlink()
    assert "untested" in text(preview, CLAIM_PAGE)


def test_a_page_that_fails_says_so_and_the_others_stay(base, preview, monkeypatch):
    monkeypatch.setattr(pages, "card_page", lambda *_: 1 / 0)
    base.append(CLAIM_FILE, "\n")
    assert "division by zero" in text(preview, "/cards/CPT-cvar.html")
    assert get(preview, CLAIM_PAGE)[0] == 200


def test_only_the_sites_addresses_are_served(preview):
    assert get(preview, "/", Host="example.org")[0] == get(preview, "/.changes", Host="example.org")[0] == 403
    for path in ("/kb.yaml", "/../kb.yaml", f"/{CLAIM_FILE}", "/data/episodes.csv", "/assets/", "/%00"):
        assert get(preview, path)[0] == 404, path


def test_own_pages_carry_the_notice_of_errors(base, preview):
    base.write("site/a/b/deep.md", "# Deep")
    base.write("cards/bad.yaml", "id: [")
    assert "../../index.html#errors" in Page(get(preview, "/a/b/deep.html")[2].decode()).values("href")


def noticed(preview, change):
    """Whether the watcher, with no request, moves the site on."""
    version = preview.site.refresh()
    change()
    return preview.site.has_moved_on(version, PATIENCE)


def test_the_watcher_sees_atomic_saves_checkouts_and_results_anywhere(base, watched):
    def save(path, content):
        base.write(f"{path}.tmp~", content)
        os.replace(base.root / f"{path}.tmp~", base.root / path)  # noqa: PTH105

    base.commit()
    for title in ("First", "Second"):
        edited = base.read(CLAIM_FILE).replace("title: ", f"title: {title} ")
        assert noticed(watched, lambda edited=edited: save(CLAIM_FILE, edited))
    assert noticed(watched, lambda: subprocess.run(["git", "checkout", "-q", "."], cwd=base.root, check=True))
    assert "First" not in text(watched, CLAIM_PAGE)

    rows = base.read("data/episodes.csv")
    base.edit(f"cards/{CHECK}.yaml", "data/episodes.csv", "out/*/eval/episodes.csv")
    for seed in "12":
        get(watched, CHECK_PAGE)
        assert noticed(watched, lambda seed=seed: base.write(f"out/{seed}/eval/episodes.csv", rows))
    base.kb("run")
    get(watched, CHECK_PAGE)
    assert noticed(watched, lambda: save("out/2/eval/episodes.csv", rows + rows.splitlines()[-1]))


def test_folders_that_no_card_reads_are_neither_watched_nor_polled(base, preview):
    base.write("out/1/episodes.csv", base.read("data/episodes.csv"))
    base.write("out/1/checkpoints/step-1/weights.bin", "w")
    base.edit(f"cards/{CHECK}.yaml", "data/episodes.csv", "out/*/episodes.csv")
    get(preview, CHECK_PAGE)
    folders = watching.folders_of(base.root, preview.site.paths())
    assert base.root / "out/1" in folders and not [each for each in folders if "checkpoints" in each.parts]
    version = preview.site.refresh()
    base.write("out/1/checkpoints/step-2/weights.bin", "w")
    assert preview.site.refresh() == version


def test_the_browser_reloads_in_place_also_after_a_failure(base, watched, browser):
    base.append(CLAIM_FILE, "notes: |\n" + "".join(f"  Paragraph {n}.\n\n" for n in range(80)))
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{watched.server_port}{CLAIM_PAGE}")
        page.evaluate("scrollTo(0, 1500)")

        def shows(words):
            expect(page.locator("body")).to_contain_text(words, timeout=PATIENCE * 1000)

        base.edit(CLAIM_FILE, "Paragraph 40", "Passage 40")
        shows("Passage 40")
        page.wait_for_function("scrollY === 1500")
        base.write("mkdocs.yml", "nav: [")
        shows("mkdocs.yml is not valid YAML")
        base.write("mkdocs.yml", "site_name: Mended")
        shows("Mended")
        page.wait_for_function("scrollY === 1500")
        watched.shutdown()
        watched.server_close()
        notice = page.get_by_role("alert").filter(has_text="The preview has stopped")
        expect(notice).to_be_visible(timeout=PATIENCE * 1000)


def test_the_command_follows_edits_outlives_errors_and_writes_nothing(base):
    command = [sys.executable, "-m", "kb", "-C", base.root, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as kb:

        def wait_for(start):
            return next(line for line in kb.stdout if line.startswith(start))

        try:
            kb.server_port = int(re.search(r"http://127\.0\.0\.1:(\d+)", wait_for("serving"))[1])
            base.write("mkdocs.yml", "nav: [")
            wait_for("error: mkdocs.yml")
            base.write("mkdocs.yml", "")
            base.edit(CLAIM_FILE, "[[CPT-cvar]]", "edited [[CPT-gone]]")
            before = base.snapshot()
            wait_for("built")
            assert "edited" in text(kb, CLAIM_PAGE) and "dangling-link" in text(kb, "/")
        finally:
            kb.terminate()
    assert (kb.returncode, base.snapshot()) == (0, before)
