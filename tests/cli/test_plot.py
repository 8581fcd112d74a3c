"""scripts/plot.py."""

import runpy
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure

from made_up import ROOT, busy, later_run, second_pair, sweep, untimed, write_run

SCRIPT = ROOT / "scripts" / "plot.py"
PLOT = runpy.run_path(str(SCRIPT))


def plot(*arguments: object) -> "subprocess.CompletedProcess[str]":
    return subprocess.run([sys.executable, SCRIPT, *map(str, arguments)], capture_output=True,
                          encoding="utf-8", timeout=120)


def test_writes_the_same_png_and_svg_every_time(tmp_path: Path) -> None:
    label = r"$\frac{$ </svg>--> " + "\x01"
    run = write_run(tmp_path / "a.json", sweep(), label=label)
    for stem in ("v1.0", "again"):
        done = plot(run, "--out", tmp_path / stem)
        assert done.returncode == 0, done.stderr
    assert (tmp_path / "v1.0.png").read_bytes().startswith(b"\x89PNG")
    svg = (tmp_path / "v1.0.svg").read_text(encoding="utf-8")
    assert svg == (tmp_path / "again.svg").read_text(encoding="utf-8")
    assert ElementTree.fromstring(svg).tag.endswith("svg")
    assert "Card A" in svg and "dc:date" not in svg and str(tmp_path) not in svg


def figure(monkeypatch, *arguments):
    """What the script would save."""
    saved = []
    monkeypatch.setattr(Figure, "savefig", lambda drawn, *_, **__: saved.append(drawn))
    monkeypatch.setattr(sys, "argv", ["plot.py", *map(str, arguments), "--out", "unused"])
    PLOT["main"]()
    return saved[0]


def lines(axes):
    return {line.get_label(): line for line in axes.lines}


def test_each_pair_has_a_row_with_the_baseline_and_the_right_figures(monkeypatch, tmp_path):
    cases = sweep() + second_pair(10) + [untimed("striped", 256, "mismatch", "stale")]
    first, _, times, rates = figure(monkeypatch, write_run(tmp_path / "a.json", cases)).axes
    assert [axes.get_title("left").split("\n")[0] for axes in (first, times)] == [
        "Card A", "Card A → Processor"]
    assert (times.get_xscale(), times.get_yscale()) == ("log", "log")
    assert list(lines(times)) == ["shared-image", "mapped-pbo", "gl-compute"]
    assert len({line.get_color() for line in times.lines}) == 3
    assert times.lines[0].get_ydata()[2] == pytest.approx(5671.08864)
    assert rates.lines[0].get_ydata()[2] == pytest.approx(11.8335, abs=1e-4)


def test_draws_one_job_by_any_axis_that_the_file_lists(monkeypatch, tmp_path):
    run = write_run(tmp_path / "a.json",
                    sweep() + sweep(2, mode="throughput", depth=3) + sweep(3, nap_time_us=4000),
                    axes=[{"field": "nap_time_us", "role": "pace", "default": None}])
    for options, scale, job in (([], 1, "latency"), (["--depth", "3"], 2, "throughput, depth 3"),
                                (["--nap-time", "4ms"], 3, "latency, nap-time 4ms")):
        times, _ = figure(monkeypatch, *options, run).axes
        assert times.get_title("left") == f"Card A\nabs-diff, rgba8, {job} (egl)"
        assert lines(times)["gl-compute"].get_ydata() == pytest.approx(
            [scale * time for time in (40.262144, 44.194304, 107.108864)])
    done = plot(run, "--nap", "4ms", "--out", tmp_path / "chart")
    assert (done.returncode, "--nap is neither an option nor an axis" in done.stderr) == (2, True)


def test_a_later_builds_cases_are_drawn_once(monkeypatch, tmp_path):
    times, _ = figure(monkeypatch, later_run(tmp_path / "a.json"), "--hertz", 60).axes
    assert lines(times)["gl-compute"].get_ydata() == pytest.approx([80.52429, 88.38861, 214.21773])


def test_looks_come_from_any_files_catalogue_and_no_colour_is_used_twice(monkeypatch, tmp_path):
    look = {"route": "host", "colour": "#123456", "marker": "star"}
    drawn = figure(monkeypatch, write_run(tmp_path / "old.json", sweep()), *(
        write_run(tmp_path / f"{name}.json", sweep(), strategies=[look | {"name": name}])
        for name in ("mapped-pbo", "shared-image")))
    line = lines(drawn.axes[0])["mapped-pbo"]
    assert (line.get_color(), line.get_marker(), line.get_linestyle()) == ("#123456", "*", "--")
    assert len({line.get_color() for line in drawn.axes[0].lines}) == 3


def test_several_gpus_share_one_panel(monkeypatch, tmp_path):
    files = [write_run(tmp_path / "a.json", sweep()), ROOT / "results" / "schema.json",
             write_run(tmp_path / "b.json", sweep(9, format="r8") + sweep(2), card="Card B")]
    times, _ = figure(monkeypatch, *files, "--together").axes
    assert {name: line.get_ydata()[2] for name, line in lines(times).items()} == pytest.approx(
        {"Card A: shared-image": 567.108864, "Card B: shared-image": 1134.217728})
    times, _ = figure(monkeypatch, *files, "--together", "--strategy", "mapped-pbo,gl-compute").axes
    assert len(times.lines) == 4 and len({line.get_color() for line in times.lines}) == 2


def test_with_a_render_time_it_draws_signed_costs(monkeypatch, tmp_path):
    costs, times = figure(monkeypatch, write_run(tmp_path / "a.json", busy())).axes
    assert (costs.get_yscale(), times.get_yscale()) == ("symlog", "log")
    assert list(lines(costs)["gl-compute"].get_ydata()) == [-20] * 3
    assert costs.get_ylim()[0] < -20


def test_only_throughput_by_the_older_method_is_marked(monkeypatch, tmp_path):
    run = write_run(tmp_path / "a.json", sweep() + busy(), method=None)
    assert ["can be off" in figure(monkeypatch, run, "--mode", mode).axes[0].get_title("left")
            for mode in ("latency", "throughput")] == [False, True]


def test_one_size_gives_bars(monkeypatch, tmp_path):
    run = write_run(tmp_path / "a.json", [c for c in busy() if c["width"] == 256])
    costs, _ = figure(monkeypatch, run).axes
    assert [(label.get_text(), bar.get_width())
            for label, bar in zip(costs.get_yticklabels(), costs.patches)] == [
        ("gl-compute", -20), ("mapped-pbo", 300), ("shared-image", 800)]


def test_at_one_size_each_gpu_has_a_bar_for_its_best_route_there(monkeypatch, tmp_path):
    files = [write_run(tmp_path / "b.json", sweep(2), card="Card B"),
             write_run(tmp_path / "a.json", sweep())]
    for size, route, time in ((256, "mapped-pbo", 390.48576), (4096, "shared-image", 567.108864)):
        times, _ = figure(monkeypatch, *files, "--together", "--size", size).axes
        assert [label.get_text() for label in times.get_yticklabels()] == [
            f"Card A: {route}", f"Card B: {route}"]
        assert [bar.get_width() for bar in times.patches] == pytest.approx([time, 2 * time])


def test_two_sizes_give_bars_and_three_give_lines(monkeypatch, tmp_path):
    run = write_run(tmp_path / "a.json", sweep())
    for sizes, bars in (("256,1024x1024", [3] * 4), ("256..4096", [0] * 2)):
        drawn = figure(monkeypatch, run, "--size", sizes)
        assert [len(axes.patches) for axes in drawn.axes] == bars
    for size, cause in (("4k", "no ok case to draw of 4K"), ("huge", "'huge' is no size")):
        done = plot(run, "--size", size, "--out", tmp_path / "chart")
        assert (done.returncode, cause in done.stderr) == (2, True)


@pytest.mark.parametrize("content, cause", [
    (None, "No such file"),
    ('{"context": {"glclbench_sch', "not a whole glclbench result file"),
    ('{"context": {}, "benchmarks": []}', "not a whole glclbench result file"),
    ('{"context": {"glclbench_schema": 2}}', "newer schema"),
    ('{"context": {"glclbench_schema": 1}, "cases": []}', "no ok case"),
])
def test_a_bad_file_is_named_with_the_cause(tmp_path: Path, content: str, cause: str) -> None:
    path = tmp_path / "bad.json"
    if content:
        path.write_text(content)
    done = plot(path, "--out", tmp_path / "chart")
    assert done.returncode == 2
    assert "bad.json" in done.stderr and cause in done.stderr
    assert not list(tmp_path.glob("chart*"))


def test_an_unwritable_stem_is_reported(tmp_path: Path) -> None:
    done = plot(write_run(tmp_path / "a.json", sweep()), "--out", tmp_path / "no" / "chart")
    assert (done.returncode, "cannot write" in done.stderr) == (1, True)


def test_a_picture_never_replaces_a_result_file(tmp_path: Path) -> None:
    run = write_run(tmp_path / "a.svg", sweep())
    content = run.read_bytes()
    assert (plot(run, "--out", tmp_path / "a").returncode, run.read_bytes()) == (2, content)
