"""`glclbench report` in a real browser, and `glclbench show`."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from made_up import ROOT, case, second_pair, sweep, untimed, write_run

BINARY = os.environ.get("GLCLBENCH", str(ROOT / "build" / "glclbench"))
BROWSER_FLAGS = ["--headless=new", "--disable-background-networking", "--disable-component-update",
                 "--disable-sync", "--no-first-run", "--disable-quic", "--disable-dev-shm-usage",
                 "--window-size=1280,900"]


def glclbench(*arguments: object) -> "subprocess.CompletedProcess[str]":
    return subprocess.run([BINARY, *map(str, arguments)], capture_output=True, encoding="utf-8",
                          timeout=120)


class Page:
    def __init__(self, browser: webdriver.Chrome, path: Path) -> None:
        self.browser, self.path = browser, path

    def open(self, *files: Path) -> None:
        done = glclbench("report", *files, "--out", self.path)
        assert done.returncode == 0, done.stderr
        self.browser.get(self.path.as_uri())

    def find(self, selector: str) -> list[Any]:
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector: str) -> str:
        return "\n".join(node.text for node in self.find(selector))

    def choose(self, name: str, text: str) -> None:
        Select(self.find(f"#{name}")[0]).select_by_visible_text(text)

    def chart(self, section: str, expression: str, index: int = 0) -> Any:
        canvas = self.find(f"#{section} .chart canvas")[index]
        return self.browser.execute_script(
            f"const chart = Chart.getChart(arguments[0]); return {expression}", canvas)

    def lines(self, index: int = 0) -> dict[str, list[float]]:
        return dict(self.chart("scaling", "chart.getSortedVisibleDatasetMetas().map((line) =>"
                               " [line.label, line._parsed.map((point) => point.y)])", index))

    def requests(self) -> set[str]:
        events = [json.loads(entry["message"])["message"]
                  for entry in self.browser.get_log("performance")]
        return {event["params"]["request"]["url"] for event in events
                if event["method"] == "Network.requestWillBeSent"}


@pytest.fixture(scope="module")
def browser() -> Iterator[webdriver.Chrome]:
    driver = shutil.which("chromedriver")
    assert driver, "these tests need chromedriver on PATH (in Debian: chromium-driver)"
    options = webdriver.ChromeOptions()
    for flag in BROWSER_FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(service=Service(driver), options=options) as chrome:
        chrome.get("about:blank")
        yield chrome


@pytest.fixture
def page(browser: webdriver.Chrome, tmp_path: Path) -> Iterator[Page]:
    """Whatever a test does with the page, the console stays empty and nothing else is loaded."""
    opened = Page(browser, tmp_path / "page.html")
    opened.requests()
    yield opened
    assert browser.get_log("browser") == []
    assert opened.requests() - {"data:,"} == {opened.path.as_uri()}


def test_the_answer_comes_first_and_matches_the_terminal(page: Page, tmp_path: Path) -> None:
    run = write_run(tmp_path / "a.json", sweep())
    page.open(run)
    headline = ("mapped-pbo is the fastest OpenCL route at 256×256. "
                "At 1024×1024 the winner changes to shared-image.")
    assert page.text("section:first-of-type .headline") == headline
    assert headline in " ".join(glclbench("show", run).stdout.split())
    assert "Released under the MIT License" in page.path.read_text(encoding="utf-8")
    assert str(tmp_path) not in page.path.read_text(encoding="utf-8")


def test_the_charts_hold_the_files_figures(page: Page, tmp_path: Path) -> None:
    page.open(write_run(tmp_path / "a.json", sweep()))
    assert page.lines()["shared-image"] == pytest.approx([500.262, 504.194, 567.109], abs=1e-3)
    assert page.lines()["bound\non the\ndevice"][0] == pytest.approx(250.131072)
    assert page.lines(1)["shared-image"][2] == pytest.approx(118.335, abs=1e-3)
    assert page.chart("scaling", "[chart.scales.x.type, chart.scales.y.type]") == [
        "logarithmic"] * 2
    assert dict(page.chart("stages", "chart.data.datasets.map((d) => [d.label, d.data[0]])")) == (
        pytest.approx({"kernel": 25, "waiting": 75}))
    assert "no time for: acquire" in page.text("#stages")
    assert page.chart("samples", "chart.data.datasets[1].data.map((p) => p.percent)") == [
        -10, 0, 20, 800]


def test_filters_choose_what_is_drawn(page: Page, tmp_path: Path) -> None:
    cases = (sweep() + sweep(2, workload="tile-sad") + sweep(3, format="r8")
             + sweep(4, texture="cube"))
    page.open(write_run(tmp_path / "a.json", cases))
    for name, choice, first, scale in [("workload", "tile-sad", "abs-diff", 2),
                                       ("format", "r8", "rgba8", 3),
                                       ("texture", "cube", "2d", 4)]:
        page.choose(f"axis-{name}", choice)
        assert page.lines()["gl-compute"][0] == pytest.approx(scale * 40.262144)
        page.choose(f"axis-{name}", first)
    page.choose("size", "256×256")
    assert "40.3 µs" in page.text("#figures")
    page.find("#routes button")[0].click()
    assert "shared-image" not in page.lines()
    page.choose("axis-workload", "tile-sad")
    assert "shared-image" not in page.lines()
    page.choose("axis-format", "r8")
    assert "No case has this combination" in page.text("#empty")
    assert page.find(".chart") == []


def test_files_and_pairs_stand_side_by_side(page: Page, tmp_path: Path) -> None:
    page.open(write_run(tmp_path / "a.json", sweep() + second_pair(10)),
              write_run(tmp_path / "b.json", sweep(2), card="Card B"))
    assert page.text("#side-by-side th").split("\n") == [
        "Route", "Card A", "Card A → Processor", "Card B"]
    assert page.text("#side-by-side tbody tr:first-child .meter").split("\n") == [
        "567 µs", "5.67 ms 10.0×", "1.13 ms 2.00×"]
    page.choose("device", "Card B")
    assert page.text("#answer h3") == "Card B GL 0 (egl) → CL 0"
    assert page.text("#side-by-side") == ""
    assert page.text("#machines h3") == "b.json"


def test_two_runs_on_one_card_keep_apart(page: Page, tmp_path: Path) -> None:
    page.open(write_run(tmp_path / "old.json", sweep()), write_run(tmp_path / "new.json", sweep()))
    assert page.text("#device option").split("\n") == [
        "All devices", "Card A, old.json", "Card A, new.json"]


def test_a_split_is_drawn_and_judged(page: Page, tmp_path: Path) -> None:
    split = case("mapped-pbo", 256, 100, split="auto", cl_device=None)
    page.open(write_run(tmp_path / "a.json", sweep() + [split]))
    assert page.lines()["mapped-pbo split auto"] == [100]
    assert "beat the best single device" in page.text("#answer")


def test_a_run_without_a_time_still_gives_its_reasons(page: Page, tmp_path: Path) -> None:
    page.open(write_run(tmp_path / "a.json", [
        untimed("shared-image", 256, "unsupported", "no sharing here"),
        untimed("striped", 256, "crashed", "SIGSEGV", command="glclbench --size 256")]))
    assert page.text(".headline") == "Nothing was measured."
    assert "unsupported: no sharing here" in page.text("#support")
    assert "crashed: SIGSEGV\nglclbench --size 256" in page.text("#support")


def test_a_run_without_cases_shows_its_machine(page: Page, tmp_path: Path) -> None:
    page.open(write_run(tmp_path / "a.json", []))
    assert "Card A" in page.text("#machines")


def test_markup_in_a_file_stays_text(page: Page, tmp_path: Path) -> None:
    markup = "</script><b><!--<script>{{data}}&amp;"
    cases = sweep() + [case(markup, 4096, 1), untimed("striped", 256, "error", markup)]
    page.open(write_run(tmp_path / "<b>.json", cases, card=markup, label=f"my {markup}"))
    assert page.find("b") == []
    assert f"my {markup}: {markup}" in page.text("#answer h3")
    assert markup in page.text(".headline")
    assert f"error: {markup}" in page.text("#support")


def test_a_phone_in_the_dark_needs_no_sideways_scrolling(page: Page, tmp_path: Path) -> None:
    command = page.browser.execute_cdp_cmd
    command("Emulation.setDeviceMetricsOverride",
            {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": True})
    command("Emulation.setEmulatedMedia",
            {"features": [{"name": "prefers-color-scheme", "value": "dark"}]})
    try:
        page.open(write_run(tmp_path / "a.json", sweep() + second_pair(2), label="long " * 30))
        assert page.browser.execute_script("return document.documentElement.scrollWidth") == 360
        assert page.chart("scaling", "chart.options.color") == "#a0a9b5"
    finally:
        command("Emulation.clearDeviceMetricsOverride", {})
        command("Emulation.setEmulatedMedia", {"features": []})


def test_bad_files_are_refused_and_left_alone(tmp_path: Path) -> None:
    run = write_run(tmp_path / "a.json", sweep())
    before = run.read_bytes()
    assert glclbench("report", run, "--out", run).returncode == 2
    assert run.read_bytes() == before
    assert glclbench("report", run, "--out", tmp_path / "no" / "page.html").returncode == 1
    run.write_bytes(before[:200])
    for done in (glclbench("report", run, "--out", tmp_path / "page.html"), glclbench("show", run)):
        assert (done.returncode, "a.json" in done.stderr) == (2, True)
    assert not (tmp_path / "page.html").exists()


def test_show_applies_a_budget_without_control_codes(tmp_path: Path) -> None:
    done = glclbench("show", write_run(tmp_path / "a.json", sweep()), "--budget", "1ms")
    assert done.returncode == 0
    assert "at 4096×4096: everything fits but mapped-pbo." in done.stdout
    assert "\x1b" not in done.stdout
