"""What a run makes of refusals, of failures that come late, and of the user's files."""

import hashlib
import re
import signal

import pytest

from harness import BRIEF, HOST, ROOT, Result, wait_until

CPU = ("--gl", "llvmpipe", "--cl", "pocl")


def test_an_allocation_that_fails_after_the_case_has_run_is_an_error(bench):
    fault = f"no-memory,process=3,counter={bench.folder / 'counter'}"
    case = bench.emulated("--size", 16, "--strategy", "readback", "--benchmark_repetitions=3",
                          fault=fault, code=1).case()
    assert case["status"] == "error" and "repetition 3" in case["reason"]


@pytest.mark.windows
def test_a_context_that_hangs_is_waited_for_once(bench):
    result = bench.emulated("--size", "16,32", "--strategy", "readback,pbo-write", "--timeout", 5,
                            "--benchmark_repetitions=2", fault="hang-context", code=1)
    assert {case["status"] for case in result.cases} == {"timeout"}
    assert [case["reason"].startswith("not tried") for case in result.cases] == [False] + 3 * [True]


def test_what_no_route_can_do_has_one_reason(bench):
    result = bench.on_cpu("--size", 16, "--format", "depth32f", "--texture", "3d", code=3)
    assert len({(case["status"], case["reason"]) for case in result.cases}) == 1


@pytest.mark.windows
def test_earlier_results_survive_a_run_that_measures_nothing(bench):
    good = bench.on_cpu("--size", 16, "--strategy", "gl-compute").path.read_bytes()
    for _ in range(2):
        result = bench.on_cpu("--size", 16, "--strategy", "shared-image", code=3)
        assert [path.read_bytes() for path in bench.folder.glob("result.previous*")] == [good]
    # No route was measured, so the reason names one to try.
    assert re.search(rf"; try ({'|'.join(HOST)}), ", result.case()["reason"])


@pytest.mark.windows
def test_a_save_that_fails_is_said_at_once_and_tried_again(bench):
    folder = bench.folder / "away"
    folder.mkdir()
    with bench.start(*CPU, *BRIEF, "--size", 16, "--strategy", "gl-compute",
                     "--benchmark_repetitions=100", "--out", "away/a.json") as process:
        try:
            wait_until((folder / "a.json").exists)
            folder.rename(bench.folder / "gone")
            said = next(line for line in process.stderr if "away/a.json" in line)
            assert "the run goes on" in said
            folder.mkdir()
            process.send_signal(signal.SIGINT)
            process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 130 and Result(folder / "a.json").ok


@pytest.mark.windows
@pytest.mark.parametrize("content, words", [
    (None, "No such file"), (b"", "empty"), (b"\x7fELF\0\0", "binary"),
    (b" " * ((1 << 20) + 1), "1 MB")], ids=["missing", "empty", "binary", "large"])
def test_a_kernel_file_is_refused_before_any_driver_is_needed(bench, no_gl, content, words):
    if content is not None:
        (bench.folder / "k.cl").write_bytes(content)
    said = bench.call("--kernel", "k.cl", env=no_gl, code=2).stderr
    assert "k.cl" in said and words in said


def test_a_kernel_is_recorded_by_name_and_hash_in_any_encoding(bench):
    source = "float4 process(FRAME frame, int2 at) {\r\n  return pixel(frame, at);\r\n}\r\n"
    answers = []
    for encoding in ("utf-8-sig", "utf-16"):
        (bench.folder / "k.cl").write_bytes(source.encode(encoding))
        result = bench.on_cpu("--size", 16, "--strategy", "readback",
                              "--kernel", bench.folder / "k.cl")
        digest = hashlib.sha256(source.encode(encoding)).hexdigest()
        assert result.context["inputs"] == [{"role": "kernel", "name": "k.cl", "sha256": digest}]
        answers.append(result.case(workload="user", kernel=digest[:16], status="ok")["answer"])
    assert answers[0] == answers[1]


def test_the_manuals_name_every_option_and_value(bench):
    pages = [(ROOT / "docs" / name).read_text(encoding="utf-8").replace("\\-", "-")
             for name in ("usage.md", "glclbench.1")]
    words = set()
    for command in ("run", "devices", "doctor", "example", "show", "compare", "report", "csv"):
        words.update(re.findall(r"--[a-z][-_a-z]*", bench.call(command, "--help").stdout))
        words.add(command)
    for option in ("preset", "strategy", "workload", "format", "render", "direction", "texture"):
        said = bench.call(f"--{option}=?", code=2).stderr
        words.update(said.partition("accepted: ")[2].strip().split(", "))
    assert [word for word in words for page in pages if word not in page] == []
