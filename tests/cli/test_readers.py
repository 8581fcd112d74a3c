"""Everything that reads result files, on files that real runs wrote."""

import csv
import io
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from harness import ROOT, Bench, Result
from packages import require

# Written by version 1.0.0 on llvmpipe and PoCL. It stands for users' old files: never renew it.
SCHEMA_1 = Path(__file__).with_name("schema1.json")
SHORT = ("--size", "16,64", "--strategy", "readback,shared-image,gl-compute")


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    return Bench(tmp_path_factory.mktemp("fresh")).on_cpu(*SHORT, "--benchmark_repetitions=2")


@pytest.fixture(params=["fresh", "schema 1"])
def result(request):
    return request.getfixturevalue("fresh") if request.param == "fresh" else Result(SCHEMA_1)


def output_of(*command, **keywords):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **keywords)
    assert done.returncode == 0, done.stderr
    return done.stdout


def example(language):
    page = (ROOT / "docs" / "results.md").read_text(encoding="utf-8")
    return re.search(rf"```{language}\n(.*?)```", page, re.DOTALL)[1]


@pytest.mark.sanitize
@pytest.mark.windows
def test_show_prints_the_tables_of_the_run(bench):
    # Enough figures that the file's rounding changes the last digit of some.
    run = bench.on_cpu("--size", ",".join(map(str, range(25, 65))), "--strategy", "readback")
    shown = bench.call("show", run.path).stdout
    assert "64×64" in shown and run.stdout.startswith(shown)


@pytest.mark.sanitize
@pytest.mark.windows
def test_every_command_opens_the_file(bench, result):
    assert "gl-compute" in bench.call("show", result.path, "--budget", "60fps").stdout
    rows = list(csv.DictReader(io.StringIO(bench.call("csv", result.path).stdout)))
    assert [(row["name"], float(row["median_us"]) if row["median_us"] else None)
            for row in rows] == [(case["name"], case["median_us"]) for case in result.cases]
    (summary,) = bench.json("compare", result.path, result.path)["summaries"]
    assert (summary["compared"], summary["geometric_mean"]) == (len(result.ok), 1)
    bench.call("report", result.path, "--out", "page.html")
    assert "llvmpipe" in (bench.folder / "page.html").read_text(encoding="utf-8")


def test_a_run_records_its_method(fresh):
    assert fresh.context["throughput_method"] == "steady-run"


def test_the_plot_script_opens_schema_1(bench):
    require("python3-matplotlib")
    output_of(sys.executable, ROOT / "scripts" / "plot.py", SCHEMA_1, "--out", "chart",
              cwd=bench.folder)
    assert {path.suffix for path in bench.folder.rglob("*.*")} == {".png", ".svg"}


def test_the_examples_of_the_docs(bench, result):
    require("jq", "python3-pandas")
    shutil.copy(result.path, bench.folder / "result.json")
    lines = output_of("sh", "-c", example("sh"), cwd=bench.folder).splitlines()
    ranked = sorted(result.ok, key=lambda case: (case["frame_bytes"], case["median_us"]))
    assert [line.split("\t")[0] for line in lines] == [case["name"] for case in ranked]
    table = output_of(sys.executable, "-c", example("python"), cwd=bench.folder)
    assert all(case["strategy"] in table for case in result.ok)


def test_google_benchmarks_script_pairs_two_runs(bench, fresh):
    require("libbenchmark-tools", "python3-scipy")
    other = bench.on_cpu(*SHORT)
    table = output_of(sys.executable, "/usr/share/benchmark/compare.py", "--no-color", "benchmarks",
                      fresh.path, other.path)
    for case in fresh.ok:
        assert re.search(rf"^{case['name']} +[+-]\d", table, re.MULTILINE), table


@pytest.mark.windows
def test_the_gate_catches_a_case_that_stopped_working(bench):
    before = bench.emulated(*SHORT, out="before.json")
    after = bench.emulated(*SHORT, out="after.json", fault="zeros,width=64", code=1)
    gate = ("--fail-slower", 10)
    bench.call("compare", before.path, before.path, *gate)
    (summary,) = bench.json("compare", before.path, after.path, *gate, code=4)["summaries"]
    assert len(summary["no_longer_ok"]) == 1 and summary["compared"] == 5
