"""The readers on many series and many files, made from a published run."""

import copy
import csv
import io
import itertools
import json
import os
import shutil
import subprocess

import pytest

from harness import FORMATS, ROOT, WORKLOADS, Bench
from terminal import in_terminal

RUN = ROOT / "results" / "checks" / "h100-first.json"
OTHER = ROOT / "tests" / "cli" / "released" / "h200.json"


@pytest.fixture
def bench(tmp_path):
    """These commands load no driver."""
    return Bench(tmp_path)


def published():
    return json.loads(RUN.read_text(encoding="utf-8"))


def save(path, data):
    path.write_text(json.dumps(data), encoding="utf-8")
    return path


def at_1080p(data):
    cases = [case | {"samples_us": None} for case in data["cases"]
             if case["height"] == 1080 and case["status"] == "ok"]
    return data | {"cases": cases, "limits": [], "fits": [], "benchmarks": []}


def many_series(path):
    data = at_1080p(published())
    jobs = itertools.product(WORKLOADS, FORMATS[:7], ("latency", "throughput"))
    data["cases"] = [
        case | {"workload": workload, "format": format, "mode": mode,
                "depth": 3 if mode == "throughput" else None,
                "name": f"{case['strategy']}/{workload}/{format}/1920x1080/{mode}"}
        for workload, format, mode in jobs for case in data["cases"]]
    return save(path, data)


def fleet(folder, scales):
    template = at_1080p(published())
    for number, scale in enumerate(scales):
        data = copy.deepcopy(template)
        data["context"]["label"] = f"node{number:02}"
        for case in data["cases"]:
            case["median_us"] *= scale
            case["repetition_medians_us"] = [time * scale for time in case["repetition_medians_us"]]
        save(folder / f"node{number:02}.json", data)
    return sorted(folder.glob("node*.json"))


def widest(text):
    """Commands are never broken, so that they can be copied."""
    return max(len(line) for line in text.splitlines() if "glclbench run " not in line)


@pytest.mark.parametrize("arguments", [("show", RUN), ("compare", RUN, OTHER),
                                       ("compare", RUN, OTHER, RUN),
                                       ("compare", *[RUN, OTHER] * 2)])
def test_output_fits_the_terminal_or_100_columns(bench, arguments):
    assert 60 < widest(bench.call(*arguments).stdout) <= 100
    assert widest(in_terminal(bench, *arguments, columns=60, env={"NO_COLOR": 1})) <= 60


@pytest.mark.windows
@pytest.mark.sanitize
def test_many_series_end_in_one_table_of_winners(bench):
    path = many_series(bench.folder / "many.json")
    text = bench.call("show", path).stdout
    winners = text[text.index("Winners"):]
    assert "Answer" not in text and len(text.splitlines()) < 80 and widest(text) <= 100
    assert winners.count("faster than") + winners.count("too close") == 42
    assert "Idle GPU, latency" in winners and "Idle GPU, throughput" in winners
    assert bench.call("show", path, "--tables").stdout.count("p05–p95") == 42
    one = bench.call("show", path, "--filter", "tile-sad/r8/.*/latency").stdout
    assert one.count("p05–p95") == 1 and "Answer for tile-sad, r8, latency" in one


@pytest.mark.windows
@pytest.mark.sanitize
def test_thirty_files_get_a_line_each_and_the_slow_twin_is_named(bench):
    files = fleet(bench.folder, [1.3 if number == 7 else 1 + number / 2000 for number in range(30)])
    text = bench.call("compare", *files).stdout
    assert text.count("is slow among its twins") == 1 and "node07 is slow" in text
    assert len(text.splitlines()) < 60 and widest(text) <= 100
    assert all(path.stem in text for path in files)
    ranking = bench.json("compare", *files)["ranking"]
    assert (ranking[0]["label"], ranking[-1]["label"]) == ("node00", "node07")


@pytest.mark.windows
@pytest.mark.parametrize("option", ["--filter", "--benchmark_filter"])
def test_a_filter_keeps_the_cases_that_match(bench, option):
    chosen = (option, "^readback/.*/1920x1080/")
    (row,) = csv.DictReader(io.StringIO(bench.call("csv", RUN, *chosen).stdout))
    assert row["strategy"] == "readback"
    assert bench.json("compare", RUN, OTHER, *chosen)["summaries"][0]["compared"] == 1
    assert "striped" not in bench.call("show", RUN, *chosen).stdout
    for command in (("show", RUN), ("csv", RUN), ("compare", RUN, RUN),
                    ("report", RUN, "--out", "page.html")):
        assert "no case matches" in bench.call(*command, option, "nothing", code=2).stderr


@pytest.mark.windows
def test_a_size_keeps_its_cases(bench):
    def widths(*sizes):
        rows = csv.DictReader(io.StringIO(bench.call("csv", RUN, *sizes).stdout))
        return {int(row["width"]) for row in rows}

    assert widths("--size", "4K,256..512", "--size", "1920x1080") == {256, 512, 1920, 3840}
    assert widths("--size", "all") == widths()
    compared = bench.json("compare", RUN, OTHER, "--size", "1080p")["cases"]
    assert {case["width"] for case in compared} == {1920}
    assert bench.call("show", RUN, "--size", 512).stdout.count("p05–p95") == 1
    assert "4096x4096" not in bench.call("report", RUN, "--size", 512, "--out=-").stdout
    for command in (("show", RUN), ("csv", RUN), ("compare", RUN, RUN), ("report", RUN, "--out=-")):
        said = bench.call(*command, "--size", "8k", code=2).stderr
        assert "no case has the size 7680x4320" in said and "1920x1080" in said
    assert "not a size" in bench.call("csv", RUN, "--size", "big", code=2).stderr


@pytest.mark.parametrize("name", ["h100", "h100-app", "h100-vsync", "h100-batch", "cpu", "many"])
def test_a_brief_summary_fits_one_screen(bench, name):
    path = ROOT / "results" / f"{name}.json"
    text = bench.call("show", many_series(bench.folder / "many.json") if name == "many" else path,
                      "--brief").stdout
    assert len(text.splitlines()) <= 24 and widest(text) <= 100
    assert "GL 0" in text and "best route" in text and "p05" not in text
    assert ("which the full summary lists" in text) or name != "many"


def test_the_full_summary_explains_each_route_once(bench):
    path = ROOT / "results" / "h100.json"
    text = " ".join(bench.call("show", path).stdout.split())
    strategies = json.loads(path.read_text(encoding="utf-8"))["strategies"]
    assert {text.count(strategy["summary"]) for strategy in strategies} == {1}
    assert "switching the GPU to OpenCL and back" in text
    assert "--brief" in bench.call("show", path, "--brief", "--tables", code=2).stderr


@pytest.mark.windows
def test_a_folders_glob_may_include_the_schema(bench):
    schema = shutil.copy(ROOT / "results" / "schema.json", bench.folder)
    files = [schema, *fleet(bench.folder, [1, 1])]
    for command in (("csv",), ("compare",), ("report", "--out", "page.html")):
        assert "left out" in bench.call(*command, *files).stderr
    assert "not a glclbench result file" in bench.call("csv", schema, code=2).stderr


@pytest.mark.windows
def test_strict_fails_on_missing_cases(bench):
    (subset,) = fleet(bench.folder, [1])
    gate = ("compare", RUN, subset, "--fail-slower", 100)
    missing = len(published()["cases"]) - len(at_1080p(published())["cases"])
    assert f"{missing} are missing" in bench.call(*gate).stdout.splitlines()[-1]
    bench.call(*gate, "--strict", code=4)
    bench.call("compare", RUN, subset, "--strict", code=4)


@pytest.mark.windows
def test_csv_gives_date_driver_and_build(bench):
    first, *_ = csv.DictReader(io.StringIO(bench.call("csv", RUN).stdout))
    context, devices = published()["context"], published()["devices"]
    assert first["date"] == context["date"] and devices[0]["driver"] in first["driver"]
    assert context["glclbench_commit"] in first["build"]


@pytest.mark.windows
@pytest.mark.parametrize("command", [("csv", RUN), ("show", RUN), ("compare", RUN, RUN)])
def test_a_reader_that_has_seen_enough_is_no_error(bench, command):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        assert bench.call(*command, stdout=pipe, stderr=subprocess.PIPE).stderr == ""
