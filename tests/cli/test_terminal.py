"""What a person sees, in a terminal and through a pipe."""

import re

import pytest

from harness import BRIEF, PATIENCE_S
from terminal import in_terminal

OPTIONS = (*BRIEF, "--size", "16,32", "--strategy", "readback,pbo-write,gl-compute")
PROGRESS_BAR = r"\r\[[#-]+\] +\d+%"


@pytest.mark.sanitize
def test_a_terminal_gets_a_progress_bar_and_colour(bench):
    seen = in_terminal(bench, *OPTIONS)
    assert re.search(PROGRESS_BAR, seen) and "\x1b[" in seen


def test_no_color_is_respected(bench):
    seen = in_terminal(bench, *OPTIONS, env={"NO_COLOR": 1})
    assert re.search(PROGRESS_BAR, seen) and "\x1b" not in seen


def test_redirected_output_has_no_control_codes(bench):
    # A file, because reading a pipe as text would turn carriage returns into line ends.
    with open(bench.folder / "seen.txt", "w") as file:
        with bench.start(*OPTIONS, env={"TERM": "xterm"}, stdout=file, stderr=file) as run:
            assert run.wait(PATIENCE_S) == 0
    seen = (bench.folder / "seen.txt").read_bytes()
    assert b"readback" in seen and not re.search(rb"[\x00-\x09\x0b-\x1f]", seen)


def test_each_size_has_a_ranked_table_and_the_run_ends_with_the_answer(bench):
    result = bench.on_best(*OPTIONS, "--budget", "1s")
    for side in (16, 32):
        table = re.search(rf"^{side}×{side} .*?\n\n", result.stdout, re.DOTALL | re.MULTILINE)[0]
        _, header, *rows = table.strip().splitlines()
        assert all(word in header for word in ("median", "p95", "GB/s", "ratio", "limit"))
        times = [result.case(strategy=row.split()[0], width=side)["median_us"] for row in rows]
        assert len(times) == 3 and times == sorted(times)
    answer = result.stdout[result.stdout.index("Answer"):]
    assert all(word in answer for word in ("gl-compute", "p95", "result.json"))
