"""The readers on files that an older or a later build wrote."""

import csv
import io

import pytest

from harness import Bench
from made_up import sweep, write_run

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
