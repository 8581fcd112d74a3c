"""Listing and choosing devices, and splitting a frame over several."""

import shutil
from pathlib import Path

import pytest

from harness import HOST, RUSTICL, layered
from pictures import assert_right_answers, noise, save_pair


@pytest.fixture
def cpu_pair(bench):
    """The indices of PoCL and rusticl."""
    platforms = [device["platform"] for device in bench.json("devices", env=RUSTICL)["cl"]]
    return platforms.index("Portable Computing Language"), platforms.index("rusticl")


@pytest.mark.sanitize
def test_the_listing_says_what_is_the_same_hardware(bench):
    listing, text = bench.json("devices", env=RUSTICL), bench.call("devices", env=RUSTICL).stdout
    (software,) = [device for device in listing["gl"] if device["software"]]
    assert software["same_hardware_as_cl"] == [d["index"] for d in listing["cl"] if d["software"]]
    assert software["drives_display"] is None
    assert "same hardware as CL" in text and "rusticl" in text and "llvmpipe" in text


def test_the_listing_says_what_drives_the_display(bench, display):
    assert [d["drives_display"] for d in bench.json("devices", env=display)["gl"]].count(True) == 1
    assert "drives the display" in bench.call("devices", env=display).stdout


def test_all_pairs_run_and_the_baseline_once_for_each_gl_device(bench):
    listing = bench.json("devices", env=RUSTICL)
    result = bench.run("--gl", "all", "--cl", "all", "--size", 32,
                       "--strategy", "readback,gl-compute", env=RUSTICL)
    result.assert_measured()
    result.assert_one_answer_per_job()
    assert len(result.cases) == len(listing["gl"]) * (len(listing["cl"]) + 1)
    for gl in listing["gl"]:
        assert result.case(strategy="gl-compute", gl_device=gl["index"])["cl_device"] is None
        for cl in listing["cl"]:
            case = result.case(gl_device=gl["index"], cl_device=cl["index"])
            assert case["cross_device"] == (cl["index"] not in gl["same_hardware_as_cl"])


def test_devices_are_chosen_by_index_name_or_uuid(bench, cpu_pair):
    (gl,) = [device for device in bench.json("devices")["gl"] if device["software"]]
    for gl_word, cl_word in ((gl["index"], "RustiCL"), (gl["uuid"].upper(), cpu_pair[1])):
        case = bench.run("--gl", gl_word, "--cl", cl_word, "--size", 8, "--strategy", "readback",
                         env=RUSTICL).case()
        assert (case["gl_device"], case["cl_device"]) == (gl["index"], cpu_pair[1])


@pytest.mark.parametrize("option", ["--gl", "--cl"])
def test_an_unknown_device_is_refused_with_the_choices(bench, option):
    message = bench.call(option, "voodoo", code=2).stderr
    assert option in message and "voodoo" in message and "0: " in message


def test_the_order_of_platforms_and_empty_ones_change_nothing(bench):
    listings = []
    for number, order in enumerate((["pocl", "rusticl"], ["mesa", "rusticl", "pocl"])):
        folder = bench.folder / str(number)
        folder.mkdir()
        for place, name in enumerate(order):
            shutil.copy(Path("/etc/OpenCL/vendors") / f"{name}.icd", folder / f"{place}.icd")
        listing = bench.json("devices", env=RUSTICL | {"OCL_ICD_VENDORS": folder})
        listings.append([device for device in listing["cl"] if device["software"]])
    names = [[device["name"] for device in listing] for listing in listings]
    assert len(names[0]) == 2 and names[0] == names[1]


@pytest.mark.sanitize
def test_a_split_divides_the_rows_and_gives_the_right_answer(bench, cpu_pair):
    first, second = cpu_pair
    frame, reference = noise(45, 125, 1), noise(45, 125, 2)
    result = bench.run(*save_pair(bench, frame, reference), "--gl", "llvmpipe", "--workload", "all",
                       "--mode", "all", "--split", f"{first}:3,{second}:1",
                       "--benchmark_filter=/split:", env=RUSTICL)
    result.assert_measured()
    assert set(result.statuses()) == set(HOST)
    assert {case["split_rows"] for case in result.cases} == {f"{first}:96,{second}:29"}
    assert_right_answers(result, frame, reference)
    # The kernel's time is known only if every device gives its own. Debian 12's rusticl gives none.
    alone = bench.on_cpu("--size", "45x125", "--strategy", "pbo-write", cl="rusticl", env=RUSTICL)
    timed = alone.case()["stages_us"]["kernel"] is not None
    assert {case["stages_us"]["kernel"] is not None for case in result.cases} == {timed}


def test_an_automatic_split_is_set_against_the_best_single_device(bench):
    result = bench.on_cpu("--size", "64x100", "--strategy", "pbo-write", "--split", "auto",
                          cl="pocl,rusticl", env=RUSTICL)
    assert len(result.ok) == 3
    result.assert_one_answer_per_job()
    shares = result.case(split="auto")["split_rows"].split(",")
    assert sum(int(share.split(":")[1]) for share in shares) == 100
    assert "best single" in " ".join(result.stdout.split())


def test_a_split_of_fewer_rows_than_devices(bench):
    result = bench.on_cpu("--size", "9x1,9x17", "--strategy", "readback", "--split", "auto",
                          cl="pocl,rusticl", env=RUSTICL)
    assert "use a larger size" in result.case(split="auto", height=1)["reason"]
    rows = result.case(split="auto", height=17)["split_rows"]
    assert sorted(int(part.split(":")[1]) for part in rows.split(",")) == [1, 16]
    assert f"rows {rows}" in " ".join(result.stdout.split())


def test_a_split_is_checked_on_every_device(bench):
    result = bench.on_cpu("--size", 64, "--strategy", "pbo-write", "--split", "auto",
                          "--benchmark_filter=/split:", cl="pocl,rusticl", code=1,
                          env=RUSTICL | layered(fault="drop-write,platform=rusticl,after=3"))
    assert result.case()["status"] == "mismatch"
