"""`glclbench report`, read in a real browser. Each test follows a reader through several steps."""

import re

import pytest

from browser import glclbench
from harness import ROOT
from made_up import busy, case, later_run, second_pair, sweep, untimed, write_run


def test_one_run_gives_its_answer_its_charts_and_their_files(page, tmp_path):
    cases = sweep() + [case("mapped-pbo", 256, 100, split="auto", cl_device=None)]
    run = write_run(tmp_path / "a.json", cases, label="=1+1")
    page.open(run)
    headline = ("mapped-pbo is the fastest OpenCL route at 256×256. "
                "At 1024×1024 the winner changes to shared-image.")
    assert page.texts("h2")[0] == "The answer" and page.text(".headline") == headline
    assert headline in " ".join(glclbench("show", run).stdout.split())
    assert "beat the best single device" in page.text("#answer")
    source = page.path.read_text(encoding="utf-8")
    assert "Released under the MIT License" in source and str(tmp_path) not in source

    assert page.lines()["shared-image"] == pytest.approx([500.262, 504.194, 567.109], abs=1e-3)
    assert page.lines()["mapped-pbo split auto"] == [100]
    assert page.lines()["bound without OpenCL"] == pytest.approx([20.131, 22.097, 53.554], abs=1e-3)
    assert page.lines(1)["shared-image"][2] == pytest.approx(118.335, abs=1e-3)
    assert page.chart("scaling", "chart.scales.y.type") == "logarithmic"
    assert dict(page.chart("stages", "chart.data.datasets.map((d) => [d.label, d.data[0]])")) == (
        pytest.approx({"kernel": 25, "waiting": 75}))
    assert "no time for: acquire" in page.text("#stages")
    assert page.chart("samples", "chart.data.datasets[1].data.map((p) => p.percent)") == [
        -10, 0, 20, 800]
    assert [row[2] for row in page.rows("figures")] == ["0.19×", "1.00×", "5.40×"]
    assert page.rows("limits") == [["GL to CL and back: with the kernel", "350 µs"]]

    for section, texts in (("scaling", ["shared-image", "Time per frame"]),
                           ("stages", ["waiting", "4096×4096"]), ("samples", ["single frames"])):
        picture, drawn = page.picture(section)
        assert picture.width == 2000 and picture.convert("RGBA").getpixel((0, 0)) == (255,) * 4
        for text in ["Card A", "driver 1.0", "2025-01-01", "abs-diff, rgba8, latency", *texts]:
            assert text in drawn
    rows = page.numbers("scaling")
    assert sorted(float(row["median_us"]) for row in rows) == sorted(c["median_us"] for c in cases)
    assert {(row["device"], row["format"]) for row in rows} == {("'=1+1: Card A", "rgba8")}
    assert float(page.numbers("stages")[0]["stage_kernel_us"]) == pytest.approx(107.108864 / 4)
    assert float(page.numbers("samples")[-1]["time_us"]) == pytest.approx(9 * 3064.355, rel=1e-4)


def test_filters_offer_what_exists_and_live_in_the_address(page, tmp_path):
    small = [c for c in sweep(2, workload="tile-sad") if c["width"] > 256]
    run = write_run(tmp_path / "a.json", sweep() + small + sweep(3, format="r8")
                    + sweep(5, texture="cube") + sweep(4, mode="throughput", depth=3, render_us=7))
    page.open(run)
    page.choose("texture", "cube")
    assert page.lines()["gl-compute"][0] == pytest.approx(5 * 40.262144)
    page.choose("size", "256×256")
    page.choose("format", "r8")
    page.choose("workload", "tile-sad")
    assert page.filters()["format"] == ["rgba8", ["rgba8", "r8"]]
    assert page.filters()["size"] == ["4096×4096", ["1024×1024", "4096×4096"]]
    page.choose("format", "r8")
    assert page.filters()["workload"][0] == "abs-diff"
    page.choose("size", "256×256")
    page.click("#scaling .legend button")

    def view():
        return page.filters(), page.lines(), page.text("main")

    chosen = view()
    assert [chosen[0][name][0] for name in ("format", "size")] == ["r8", "256×256"]
    assert "shared-image" not in chosen[1]
    assert chosen[1]["gl-compute"][0] == pytest.approx(3 * 40.262144)
    for section in ("answer", "scaling", "figures", "stages", "samples"):
        assert "abs-diff, r8, latency" in page.text(f"#{section} h3")
    address = page.browser.current_url
    page.browser.get("about:blank")
    page.browser.back()
    assert view() == chosen
    page.browser.refresh()
    assert view() == chosen
    page.browser.get("about:blank")
    page.browser.get(address)
    assert view() == chosen
    page.click("#links a", 3)
    assert view() == chosen
    assert page.script("return document.querySelector('#stages').getBoundingClientRect().top"
                       " - document.querySelector('nav').offsetHeight") == pytest.approx(10, abs=2)

    assert "overlap" not in page.text("#stages")
    page.choose("format", "rgba8")
    page.choose("mode", "throughput")
    assert "Frames/s" in page.text("#figures") and "one frame’s latency" in page.text("#stages")

    page.open(run, "--filter", "tile-sad.*1024")
    assert page.filters() == {"device": ["Card A", ["Card A"]],
                              "size": ["1024×1024", ["1024×1024"]]}
    assert page.chart("scaling", "[chart.config.type, chart.data.labels]") == [
        "bar", ["gl-compute", "shared-image", "mapped-pbo"]]


@pytest.mark.parametrize("name, named", [("h100", True), ("cpu", False)])
def test_the_stages_name_a_gpus_switch(page, name, named):
    page.open(ROOT / "results" / f"{name}.json")
    assert bool(re.search(r"and back, which alone takes 33\d µs", page.text("#stages"))) == named


def test_a_later_builds_axes_and_stages_are_shown(page, tmp_path):
    page.open(later_run(tmp_path / "a.json"))
    page.choose("mode", "metered")
    assert page.filters()["hertz"] == ["60", ["60", "59.94", "30"]]
    assert page.lines()["gl-compute, lanes 2"][0] == pytest.approx(4 * 40.262144)
    page.choose("hertz", "30")
    assert page.lines()["gl-compute"][0] == pytest.approx(5 * 40.262144)
    assert "warping" in page.text("#stages")


@pytest.mark.parametrize("method, flags, judged", [
    ("steady-run", [], True), (None, [], False), ("steady-run", ["uncalibrated"], False)])
def test_throughput_is_held_only_against_its_like(page, tmp_path, method, flags, judged):
    job = {"mode": "throughput", "depth": 3}
    page.open(write_run(tmp_path / "a.json", sweep(flags=flags, **job), method=method),
              write_run(tmp_path / "b.json", sweep(2, **job), card="Card B"))
    assert ("2.00×" in page.text("main")) == judged
    assert ("can be off" in page.text("main")) == (method is None)


def test_a_case_without_a_time_is_shown_with_its_reason(page, tmp_path):
    markup = "</script><b><!--<script>{{data}}&amp;"
    disturbed = {"flags": ["disturbed"], "disturbance": "a second program"}
    cases = [c | (disturbed if c["width"] == 4096 else {}) for c in sweep()
             if c["name"] != "mapped-pbo/abs-diff/rgba8/1024x1024/latency"] + [
        untimed("mapped-pbo", 1024, "crashed", "SIGSEGV", command="glclbench --size 1024"),
        untimed(markup, 4096, "error", markup),
        untimed("shared-image", 8192, "unsupported", "too large")]
    explained = {"name": "shared-image", "route": "sharing", "summary": "it copies nothing",
                 "colour": "url(x)", "marker": markup}
    page.open(write_run(tmp_path / "<b>.json", cases, card=markup, strategies=[explained]))
    assert page.find("b") == [] and markup in page.text("#answer h3")
    assert page.lines()["mapped-pbo"][1] is None
    assert page.texts("#scaling .missing li") == [
        "mapped-pbo (1024×1024) crashed: SIGSEGV\nglclbench --size 1024",
        f"{markup} error: {markup}", "shared-image (8192×8192) unsupported: too large"]
    assert f"{markup} (no time)" in page.texts("#scaling .legend button")
    drawn = page.picture("scaling")[1]
    assert "No time (crashed): mapped-pbo (1024×1024)." in drawn and "Disturbed" in drawn
    assert "unsupported: too large" in page.rows("answer")[-1][1]
    assert page.rows("answer")[-2] == ["4096×4096", "no winner: the run was disturbed"]
    assert page.rows("figures")[-1] == [markup, f"error: {markup}"]
    assert "disturbed: the machine was slowed" in page.text("#figures")
    assert "a second program" in page.text("#figures")
    assert page.rows("support")[0][2].startswith("it copies nothing")
    page.choose("size", "8192×8192")
    assert page.rows("figures") == [["shared-image", "unsupported: too large"]]

    page.open(write_run(tmp_path / "none.json", cases[-1:]))
    assert "Nothing was measured." in page.text("#answer") and "too large" in page.text("#answer")
    page.open(write_run(tmp_path / "empty.json", []))
    assert "Card A" in page.text("#machines")


def test_with_a_render_time_routes_rank_by_cost(page, tmp_path):
    page.open(write_run(tmp_path / "a.json", busy()), write_run(tmp_path / "b.json", busy(100)))
    assert page.lines() == {"shared-image": [800] * 3, "mapped-pbo": [300] * 3,
                            "gl-compute": [-20] * 3}
    heights = page.chart("scaling", "[-20, 0, 300, 800].map((y) => chart.scales.y"
                         ".getDecimalForPixel(chart.scales.y.getPixelForValue(y)))")
    assert 0 < heights[0] < heights[1] < heights[2] < heights[3] < 1
    assert [row[:2] for row in page.rows("figures")] == [
        ["gl-compute", "-20.0 µs"], ["mapped-pbo", "300 µs"], ["shared-image", "800 µs"]]
    assert page.rows("overview")[1][1:4] == ["mapped-pbo", "400 µs", "+100 µs can't tell"]
    assert page.numbers("scaling")[0]["cost_us"] == "-20"


def test_devices_have_an_overview_a_baseline_and_their_own_colours(page, tmp_path):
    def outsider(name):
        return [{"name": name, "route": "host", "summary": "", "colour": "#123456",
                 "marker": "star"}]

    page.open(write_run(tmp_path / "a.json", sweep() + second_pair(10) + [case("mine", 256, 900)],
                        strategies=outsider("mine")),
              write_run(tmp_path / "b.json", sweep(2) + [case("theirs", 256, 900)], card="Card B",
                        strategies=outsider("theirs")))
    assert page.texts("h2")[0] == "The devices" and len(page.texts("#answer .card")) == 1
    assert [row[:4] for row in page.rows("overview")] == [
        ["Card A (baseline)", "shared-image", "567 µs", ""],
        ["Card B", "shared-image", "1.13 ms", "2.00× slower"],
        ["Card A → Processor", "shared-image", "5.67 ms", "10.0× slower"]]
    page.choose("baseline", "Card B")
    assert page.rows("side-by-side")[0] == [
        "shared-image", "567 µs 0.50×", "1.13 ms", "5.67 ms 5.00×"]
    colours = "Object.fromEntries(chart.data.datasets.map((d) => [d.label, d.borderColor]))"
    mine = page.chart("scaling", colours)
    page.click("#overview a", 1)
    assert page.text("#machines h3") == "b.json" and page.filters()["baseline"][0] == "Card B"
    assert (mine["mine"], mine["shared-image"]) == ("#123456", "#0072B2")
    assert page.chart("scaling", colours)["theirs"] not in mine.values()
    page.browser.back()
    assert page.text("#machines h3") == "a.json"


def test_one_machines_nights_make_a_trend_and_a_fleet_does_not(page, tmp_path):
    page.open(*(write_run(tmp_path / f"{day}.json", sweep(1 + (day > 2)), day=day,
                          driver="2.0" if day > 2 else "1.0") for day in (4, 1, 3, 2)))
    assert page.filters()["device"][0] == "Card A, 4.json"
    assert page.lines(section="trend")["gl-compute"] == pytest.approx([107.109] * 2 + [214.218] * 2,
                                                                      abs=1e-3)
    assert page.lines(1, "trend")["gl-compute"] == pytest.approx([0, 0, 100, 100])
    change = "What differs: GL driver and CL driver from 1.0 to 2.0."
    assert change in page.text("#trend")
    drawn = " ".join(page.picture("trend")[1].split())
    assert change in drawn and "1: driver 2.0" in drawn

    page.open(*(write_run(tmp_path / f"{node}-{day}.json", sweep(), label=f"node{node}", day=day)
                for node in range(4) for day in (1, 2)))
    assert page.text("#trend") == "" and len(page.rows("overview")) == 8


def test_bad_files_are_refused_and_left_alone(tmp_path):
    run = write_run(tmp_path / "a.json", sweep())
    before = run.read_bytes()
    assert glclbench("report", run, "--out", run).returncode == 2
    assert run.read_bytes() == before
    assert glclbench("report", run, "--out", tmp_path / "no" / "page.html").returncode == 1
    run.write_bytes(before[:200])
    for done in (glclbench("report", run, "--out", tmp_path / "page.html"), glclbench("show", run)):
        assert (done.returncode, "a.json" in done.stderr) == (2, True)
    assert not (tmp_path / "page.html").exists()


def test_show_applies_a_budget_without_control_codes(tmp_path):
    done = glclbench("show", write_run(tmp_path / "a.json", sweep()), "--budget", "1ms")
    assert done.returncode == 0
    assert "at 4096×4096: everything fits but mapped-pbo." in done.stdout
    assert "\x1b" not in done.stdout
