"""The readers on files that an older or a later build wrote."""

import csv
import io
import json

import pytest

from harness import Bench
from made_up import later_run, sweep, write_run

WARNING = "throughput figures can be off"


@pytest.fixture
def bench(tmp_path):
    """These commands load no driver."""
    return Bench(tmp_path)


def words(done):
    return " ".join((done.stdout + done.stderr).split())


def rows(bench, *files):
    return list(csv.DictReader(io.StringIO(bench.call("csv", *files).stdout)))


def both_modes(scale=1, **changes):
    return sweep() + sweep(scale, mode="throughput", depth=3, **changes)


@pytest.mark.parametrize("command", [
    "show a.json", "csv a.json", "report a.json --out -", "compare a.json a.json",
    "compare a.json a.json --markdown", "compare a.json a.json --json"])
def test_every_reader_warns_of_throughput_from_short_samples(bench, command):
    for method, cases, warned in ((None, both_modes(), True), (None, sweep(), False),
                                  ("steady-run", both_modes(), False)):
        write_run(bench.folder / "a.json", cases, method=method)
        assert (WARNING in words(bench.call(*command.split()))) == warned


def test_csv_names_the_method_of_throughput_cases(bench):
    files = [write_run(bench.folder / "a.json", both_modes(), method=None),
             write_run(bench.folder / "b.json", both_modes())]
    assert [row["throughput_method"] for row in rows(bench, *files)[::9]] == [
        "", "short-samples", "", "steady-run"]


@pytest.mark.parametrize("method, flags, why", [
    (None, [], "timed by another method"), ("steady-run", ["uncalibrated"], "uncalibrated"),
    ("steady-run", ["disturbed"], "disturbed")])
@pytest.mark.parametrize("order", [1, -1])
def test_unlike_cases_are_not_judged_and_the_others_are(bench, method, flags, why, order):
    files = [write_run(bench.folder / "a.json", both_modes(9, flags=flags), method=method),
             write_run(bench.folder / "b.json", both_modes())][::order]
    found = bench.json("compare", *files, "--fail-slower", 10)
    (summary,) = found["summaries"]
    assert summary["verdicts"] == {"faster": 0, "slower": 0, "same": 9, "cant_tell": 9}
    assert summary["geometric_mean"] == 1 and f"left out as {why}" in found["findings"][0]
    assert [standing["relative_time"] for standing in found["ranking"]] == [1, 1]
    assert f"9 cannot be judged. 9 cases were {why}." in found["gate"]["message"]
    bench.call("compare", *files, "--strict", code=4)


def test_two_files_of_the_older_method_are_judged(bench):
    files = [write_run(bench.folder / f"{n}.json", both_modes(n), method=None) for n in (1, 2)]
    assert "9 regressed" in words(bench.call("compare", *files, "--fail-slower", 10, code=4))


def test_an_uncalibrated_run_has_a_winner(bench):
    run = write_run(bench.folder / "a.json", sweep(flags=["uncalibrated"]))
    said = words(bench.call("show", run))
    assert "mapped-pbo is the fastest" in said and "# uncalibrated: its frames" in said
    assert "another load than the one named: mapped-pbo at 256×256" in said


def test_show_ranks_a_later_builds_cases_once_under_its_axes(bench):
    said = words(bench.call("show", later_run(bench.folder / "a.json"), "--tables"))
    tables = said.split("256×256 abs-diff, rgba8, ")[1:]
    assert [table.split(" strategy")[0].split("rendering, ")[-1] for table in tables] == [
        "latency", "hertz 60", "hertz 59.94", "hertz 30"]
    assert [table.split("1024×1024")[0].count("mapped-pbo") for table in tables] == [1, 2, 1, 1]
    assert "mapped-pbo, lanes 2" in tables[1]
    assert "In metered mode" in said and "hertz 59.94 256×256 mapped-pbo 1.17 ms" in said


def test_compare_pairs_on_a_later_builds_axes_and_names_its_stage(bench):
    later = later_run(bench.folder / "a.json")
    older = write_run(bench.folder / "b.json", sweep() + sweep(mode="metered", depth=3))
    (summary,) = bench.json("compare", older, later)["summaries"]
    assert (summary["compared"], len(summary["only_here"])) == (9, 36)
    data = json.loads(later.read_text())
    for case in data["cases"]:
        case["hertz"] = {30: 59.94, 59.94: 30}.get(case.get("hertz"), case.get("hertz"))
    older.write_text(json.dumps(data))
    slower = [(case["hertz"], result) for case in bench.json("compare", later, older)["cases"]
              if (result := case["results"][1])["verdict"] == "slower"]
    assert [hertz for hertz, _ in slower] == [59.94] * 9
    assert slower[0][1]["grown_stage"] == "warping grew from 21.0 µs to 35.0 µs"
    assert " --hertz=59.94 " in slower[0][1]["command"]


def test_csv_ends_in_a_later_builds_axes_and_stages(bench):
    found = rows(bench, write_run(bench.folder / "b.json", sweep()),
                 later_run(bench.folder / "a.json"))
    assert list(found[0])[-3:] == ["hertz", "lanes", "stage_warp_us"]
    assert [",".join(list(row.values())[-3:]) for row in found[::9]] == [
        ",1,", ",1,", "60,1,14", "59.94,1,21", "60,2,28", "30,1,35"]
