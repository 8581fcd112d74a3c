"""What version 1.0.0 promised: its files, its command lines and its fields."""

import csv
import io
import json
import shutil
from pathlib import Path

import jsonschema
import pytest

from harness import Result

# Two runs by that version on llvmpipe and PoCL, the CSV that it printed of them, and its schema.
# They stand for users' old files and scripts: never renew them.
RELEASED = Path(__file__).with_name("released")
FILES = ("sizes.json", "images.json")


@pytest.fixture
def old(bench):
    for name in FILES:
        shutil.copy(RELEASED / name, bench.folder)
    return bench


@pytest.mark.windows
def test_old_files_give_the_same_cells_in_the_same_columns(old):
    then = list(csv.reader(io.StringIO((RELEASED / "cases.csv").read_text(encoding="utf-8"))))
    now = list(csv.reader(io.StringIO(old.call("csv", *FILES).stdout)))
    assert [row[:len(then[0])] for row in now] == then
    added = dict(zip(now[0], now[1]))
    axes = ("render_time_us", "render", "direction", "texture", "kernel")
    assert [added[axis] for axis in axes] == ["", "compute", "to-cl", "2d", ""]


def test_old_files_follow_the_schema_of_today():
    assert all(Result(RELEASED / name).ok for name in FILES)


@pytest.mark.parametrize("arguments, code", [
    ("show sizes.json --budget 60fps", 0),
    ("show images.json", 0),
    ("compare sizes.json sizes.json images.json --format table --out out.txt", 0),
    ("compare sizes.json sizes.json --markdown", 0),
    ("compare sizes.json sizes.json --json --fail-slower 10%", 0),
    ("compare sizes.json images.json --fail-slower 10", 3),
    ("report sizes.json images.json --out page.html", 0),
    ("csv --out cases.csv -- sizes.json", 0),
    ("CSV missing.json", 2),
    ("csv sizes.json --out /dev/full", 1),
    ("doctor --explain -34", 0),
    ("doctor --explain CL_INVALID_CONTEXT --json", 0),
    ("doctor --explain crash", 0),
    ("help compare", 0),
    *((f"{command} {flag}", 0) for flag in ("--help", "--version")
      for command in ("", "run", "devices", "doctor", "show", "compare", "report", "csv")),
])
def test_commands_keep_their_exit_codes(old, arguments, code):
    done = old.call(*arguments.split(), code=code)
    assert code != 0 or done.stdout or "--out" in arguments


@pytest.mark.windows
def test_a_run_with_every_option_has_the_old_names_and_fields(old):
    result = old.run(
        "--preset", "quick", "--strategy", "gl-compute,shared-image,readback",
        "--workload", "abs-diff", "--format", "RGBA8", "--mode", "latency", "--size", "64,256x256",
        "--size", "512", "--depth", 3, "--threshold", 0, "--seed", 1, "--gl", "llvmpipe",
        "--cl", "pocl", "--context", "auto", "--label", "new", "--budget", "16.7ms",
        "--require", "readback", "--timeout", 100, "--benchmark_filter=-nothing",
        "--benchmark_list_tests=false", "--benchmark_repetitions=2", "--benchmark_out=rows.json",
        "--benchmark_out_format=json", "--benchmark_format=console")
    rules = json.loads((RELEASED / "schema.json").read_text(encoding="utf-8"))
    for data in (result.data, Result(old.folder / "rows.json").data):
        jsonschema.validate(data, rules)
    before = Result(RELEASED / "sizes.json")
    assert before.context["options"].keys() <= result.context["options"].keys()
    for case in before.cases:
        again = result.case(name=case["name"])
        assert case.keys() <= again.keys()
        assert all(again[key] == case[key] for key in ("status", "frame_bytes", "kernel_bytes"))
    assert before.data["benchmarks"][0].keys() <= result.data["benchmarks"][0].keys()
    old.call("compare", "sizes.json", result.path, "--fail-slower", 10**9)
