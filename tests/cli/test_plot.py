"""scripts/plot.py."""

import re
import runpy
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from made_up import ROOT, second_pair, sweep, untimed, write_run

SCRIPT = ROOT / "scripts" / "plot.py"
PLOT = runpy.run_path(str(SCRIPT))
ANY_JOB = dict.fromkeys(PLOT["JOB"])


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


def test_each_pair_has_a_row_with_the_baseline_and_the_right_figures(tmp_path: Path) -> None:
    cases = sweep() + second_pair(10) + [untimed("striped", 256, "mismatch", "stale")]
    rows = PLOT["rows_of"](write_run(tmp_path / "a.json", cases), ANY_JOB)
    assert [title.split("\n")[0] for title, _ in rows] == ["Card A", "Card A → Processor"]
    _, _, times, rates = PLOT["draw"](rows).axes
    assert (times.get_xscale(), times.get_yscale()) == ("log", "log")
    assert [line.get_label() for line in times.lines] == [
        "shared-image", "mapped-pbo", "gl-compute"]
    assert times.lines[0].get_ydata()[2] == pytest.approx(5671.08864)
    assert rates.lines[0].get_ydata()[2] == pytest.approx(11.8335, abs=1e-4)


def test_draws_one_job_at_a_time(tmp_path: Path) -> None:
    run = write_run(tmp_path / "a.json", sweep() + sweep(mode="throughput", depth=3))
    for mode, expected in ((None, "latency"), ("throughput", "throughput")):
        [(title, cases)] = PLOT["rows_of"](run, ANY_JOB | {"mode": mode})
        assert expected in title
        assert {case["mode"] for case in cases} == {expected}


def test_colours_are_the_pages() -> None:
    script = (ROOT / "bench" / "report" / "page" / "look.js").read_text(encoding="utf-8")
    on_page = dict(re.findall(r"\['([a-z-]+)', \{colour: '(#\w+)'", script))
    assert on_page == {strategy: look[0] for strategy, look in PLOT["LOOKS"].items()}
    assert len(set(on_page.values())) == len(on_page)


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
