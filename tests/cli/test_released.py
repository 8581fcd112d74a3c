"""What the releases promised: their files, their command lines and their fields."""
import csv
import io
import json
import re
import shutil
from pathlib import Path

import jsonschema
import pytest

from harness import Result

# Runs by 626770e on llvmpipe and PoCL, the CSV that it printed of them, and its schema.
# They stand for users' old files and scripts: never renew them.
RELEASED = Path(__file__).with_name("released")
FILES = ("sizes.json", "images.json")
# The same of 98d3b28, with a part of its run on a GPU, and each command's flags and their values.
SECOND = RELEASED / "98d3b28"
SECOND_FILES = ("latency.json", "busy.json", "kernel.json", "h100-app.json")
EACH_RELEASE = pytest.mark.parametrize("folder, files", [(RELEASED, FILES), (SECOND, SECOND_FILES)],
                                       ids=["626770e", "98d3b28"])


@pytest.fixture
def old(bench):
    for path in [*(RELEASED / name for name in FILES), *(SECOND / name for name in SECOND_FILES)]:
        shutil.copy(path, bench.folder)
    return bench


def table(text):
    return list(csv.reader(io.StringIO(text)))


def lists_in(name):
    lines = (SECOND / name).read_text(encoding="utf-8").splitlines()
    return [(line.split()[0], line.split()[1:]) for line in lines]


@pytest.mark.windows
@EACH_RELEASE
def test_old_files_give_the_same_cells_in_the_same_columns(old, folder, files):
    then = table((folder / "cases.csv").read_text(encoding="utf-8"))
    assert [row[:len(then[0])] for row in table(old.call("csv", *files).stdout)] == then


def test_an_axis_that_a_file_lacks_is_at_its_default(old):
    added = dict(zip(*table(old.call("csv", *FILES).stdout)[:2]))
    axes = ("render_time_us", "render", "direction", "texture", "kernel")
    assert [added[axis] for axis in axes] == ["", "compute", "to-cl", "2d", ""]


@EACH_RELEASE
def test_old_files_follow_the_schema_of_today(folder, files):
    assert all(Result(folder / name).ok for name in files)


@pytest.mark.parametrize("name, answer", [
    ("latency.json", "readback is the only OpenCL route measured from 16×16 to 64×64"),
    ("busy.json", "Busy GPU, round trip: what a route adds to 2.00 ms of rendering"),
    ("kernel.json", "Answer for user, rgba16f, latency, cube texture"),
    ("h100-app.json", "cheapest OpenCL route")])
def test_an_old_file_still_gives_its_answer(old, name, answer):
    assert answer in " ".join(old.call("show", name).stdout.split())
    (summary,) = old.json("compare", name, name)["summaries"]
    assert summary["compared"] == len(Result(SECOND / name).ok)


@pytest.mark.parametrize("command, flags", lists_in("flags.txt"))
def test_each_command_keeps_its_flags(bench, command, flags):
    lines = re.findall(r"^  (-\S+)", bench.call(command, "--help").stdout, re.MULTILINE)
    assert set(flags) <= set(",".join(lines).split(","))


@pytest.mark.parametrize("option, values", lists_in("values.txt"))
def test_each_option_keeps_its_values(bench, option, values):
    said = bench.call(f"--{option}=?", code=2).stderr
    assert set(values) <= set(said.partition("accepted: ")[2].strip().split(", "))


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
    ("show h100-app.json --tables --filter=-round-trip --budget 144fps", 0),
    ("compare latency.json busy.json --strict", 4),
    ("compare h100-app.json h100-app.json kernel.json --benchmark_filter=shared-image", 0),
    ("report latency.json busy.json kernel.json h100-app.json --filter all --out -", 0),
    ("csv busy.json --filter nothing", 2),
    ("doctor --explain black", 0),
    ("example", 0),
    *((f"example {name}", 0) for name in (
        "background-pbo", "blur", "external-buffer", "external-memory", "mapped-pbo", "pinned-pbo",
        "shared-buffer", "shared-image")),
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


@pytest.mark.parametrize("name, options", [
    ("busy.json", "--strategy readback,gl-compute --render-time 2ms --render draw --direction all "
     "--benchmark_time_unit=ms --benchmark_color=false --benchmark_context=a=b --v 1 "
     "--benchmark_enable_random_interleaving --benchmark_counters_tabular "
     "--benchmark_min_warmup_time=0 --benchmark_perf_counters=CYCLES"),
    ("kernel.json", "--strategy readback --texture cube --format rgba16f --kernel blur.cl "
     "--filter=cube --benchmark_dry_run --benchmark_display_aggregates_only "
     "--benchmark_report_aggregates_only")])
def test_the_second_releases_runs_have_the_same_cases_and_fields(old, name, options):
    shutil.copy(SECOND / "blur.cl", old.folder)
    before, now = Result(SECOND / name), old.on_cpu("--size", 32, *options.split())
    jsonschema.validate(now.data, json.loads((SECOND / "schema.json").read_text(encoding="utf-8")))
    assert before.context.keys() <= now.context.keys()
    assert before.context["inputs"] == now.context["inputs"]
    for section in ("devices", "cases", "limits", "axes", "strategies", "stages", "limit_kinds"):
        assert before.data[section][0].keys() <= now.data[section][0].keys(), section
    (summary,) = old.json("compare", name, now.path)["summaries"]
    assert summary["compared"] == len(before.cases) == len(now.cases)
