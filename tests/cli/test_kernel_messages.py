"""--kernel before any case is measured: the plan, headers, identity, warnings and refusals."""

import re

import pytest

from harness import ROOT, RUSTICL, layered

SHORT = ("--size", 8, "--strategy", "readback")
SCALE = """
kernel void scale(global const uchar* in, global uchar* out, int width, int gain) {
  out[get_global_id(1) * width + get_global_id(0)] = gain * STEP;
}"""
TILES = """
kernel __attribute__((reqd_work_group_size(4, 4, 1)))
void tiles(read_only image2d_t in, global uint* partial, local uint* spare) {
  partial[get_global_id(1) * get_global_size(0) + get_global_id(0)] = 1;
}
kernel void merge(global const uint* partial, global uint* out, uchar n) { out[0] = n; }"""
TILES_ARGUMENTS = ("--arg", "n=3,spare=64B")


def write(bench, files):
    for name, text in files.items():
        (bench.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (bench.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def refusal(bench, source, *options, cl="pocl", **keywords):
    write(bench, {"mine.cl": source})
    said = bench.call("--cl", cl, *SHORT, "--kernel", "mine.cl", *options, "--out", "no.json",
                      code=2, **keywords).stderr
    assert not (bench.folder / "no.json").exists()
    return said


def test_the_plan_is_printed_once_and_rounds_buffers_up_with_the_grid(bench):
    write(bench, {"mine.cl": TILES})
    result = bench.on_cpu("--kernel", "mine.cl", *TILES_ARGUMENTS, "--grid", "merge=2/1", "--size",
                          "5,9", "--strategy", "readback,pbo-write", "--benchmark_repetitions=2")
    assert len(result.ok) == 4
    for words in ("tiles: a work-item for each pixel, in groups of 4x4", "image2d_t in +the frame",
                  "spare +64 bytes of local", "merge: 2 work-items, in groups of 1", "n +3\n",
                  r"uint\* out +a buffer of the frame's bytes", "sum of the bytes of out"):
        assert len(re.findall(words, result.stderr)) == 1, words


@pytest.mark.parametrize("options, words", [
    (("--arg", "spare=64B"), "add --arg n="),
    (("--arg", "n=256,spare=64B"), "`uchar n` cannot hold 256"),
    (("--arg", "n=3,spare=64"), "a size such as 4KB"),
    (("--arg", "n=3,spare=9GB"), "--arg spare: the device gives"),
    ((*TILES_ARGUMENTS, "--arg", "partal=1KB"), "did you mean partial"),
    ((*TILES_ARGUMENTS, "--arg", "partial=16B"), "write --arg partial=1KB or more"),
    ((*TILES_ARGUMENTS, "--grid", "tiles=9x8"), "write --grid tiles=12x8/4x4"),
    ((*TILES_ARGUMENTS, "--grid", "merge=65536/65536"), "the device refuses merge.*--grid merge="),
    ((*TILES_ARGUMENTS, "--arg", "out=4B", "--save-output", "out.png"), "no picture"),
    (("--kernel-options", "-cl-no-such-thing"), "refuses --kernel-options")])
def test_a_wrong_option_is_refused_with_what_to_write(bench, options, words):
    assert re.search(words, refusal(bench, TILES, *options))


@pytest.mark.parametrize("source, options, words", [
    ("int twice(int x) { return 2 * x; }", (), "no __kernel.*float4 process"),
    ("float4 proces(FRAME frame, int2 at) { return 0; }", (), "no __kernel.*float4 process"),
    ('\n#include "gone.h"\n', (), 'mine.cl:2:.*"gone.h" is not beside'),
    ((ROOT / "examples" / "blur.cl").read_text(), ("--arg", "n=1"), "defines `process`")],
    ids=["neither", "misspelt", "header", "process"])
def test_a_wrong_file_is_refused(bench, source, options, words):
    assert re.search(words, refusal(bench, source, *options))


@pytest.mark.windows
def test_headers_options_arguments_and_grids_are_the_kernels_identity(bench):
    """The kernel lies in another folder, and its headers are as people save them."""
    write(bench, {
        "my kérnels/mine.cl": '#include "inc/a.h" /* again:\n#include "gone.h" */\n'
                              f'#include <inc/a.h>\n#if 0\n#include "gone.h"\n#endif\n{SCALE}',
        "my kérnels/inc/a.h": b'\xef\xbb\xbf#pragma once\r\n#include "b.h"\r\n#include "a.h"\r\n'
                              b"enum { STEP = BASE };",
        "my kérnels/inc/b.h": "#define BASE 2"})

    def run(*options):
        case = bench.on_cpu("--kernel", "my kérnels/mine.cl", *SHORT, "--arg", "gain=1",
                            *options).case()
        return case["kernel"], case["answer"]["sum"]

    runs = [run(), run("--arg", "gain=2"), run("--grid", "scale=8x4"),
            run("--kernel-options", "-DUNUSED")]
    (bench.folder / "my kérnels/inc/b.h").unlink()
    write(bench, {"else where/b.h": "#define BASE 1"})
    runs.append(run("--kernel-options", '-I "else where"'))
    assert [total for _, total in runs] == [128, 256, 64, 128, 64]
    assert len({identity for identity, _ in runs}) == len(runs)
    assert "else where" not in (bench.folder / "result.json").read_text(encoding="utf-8")


def test_a_header_is_not_overwritten(bench):
    write(bench, {"a.h": "#define STEP 1"})
    assert "a.h" in refusal(bench, f'#include "a.h"\n{SCALE}', "--save-output", "a.h")
    assert (bench.folder / "a.h").read_text() == "#define STEP 1"


@pytest.mark.parametrize("cl, layer", [("pocl", ""), ("pocl", "no-line"), ("rusticl", "")])
def test_warnings_come_once_with_the_users_file_and_line(bench, cl, layer):
    """Rusticl keeps no log of a build that succeeds."""
    env = layered(layer) | (RUSTICL if cl == "rusticl" else {})
    write(bench, {"a.h": "\nint nothing(void) { }\n", "mine.cl": """#include "a.h"
        float4 process(FRAME frame, int2 at) {
          return pixel(frame, (int2)(get_global_id(0), 0));
        }"""})
    said = bench.on_cpu("--kernel", "mine.cl", "--size", 8, "--strategy", "readback,pbo-write",
                        cl=cl, env=env).stderr
    assert len(re.findall(r"a\.h:2:\d+.*return", said)) == 1
    assert len(re.findall(r"mine\.cl:3:\d+: (warning: )?a work-item is no pixel", said)) == 1
    assert said.count("warning") == 2
    assert re.search(r"mine\.cl:4:\d+.*STEP",
                     refusal(bench, f'#include "a.h"\n{SCALE}', cl=cl, env=env))


@pytest.mark.parametrize("deed, status", [
    ("*(volatile global int*)(ulong)(8 + 4 * in[0]) = 1;", "crashed"),
    ("for (volatile int on = 1; on;) {}", "timeout")])
def test_a_kernel_that_crashes_or_hangs_is_found_once(bench, deed, status):
    write(bench, {"mine.cl": f"kernel void wild(global const uchar* in, int width) {{\n"
                             f"  if (width > 8) {deed}\n}}"})
    log = bench.folder / "log"
    options = ("--kernel", "mine.cl", "--grid", "wild=1", "--strategy", "readback,shared-image")
    # Fills the driver's cache: a first build may take longer than the short timeout.
    bench.emulated(*options, "--size", 8)
    result = bench.emulated(*options, "--size", "16,32" if status == "timeout" else 16, "--mode",
                            "all", "--timeout", 5, layer=f"log={log}", code=1)
    assert {case["status"] for case in result.cases} == {status}
    assert log.read_text().count("kernel wild") == 1
    assert result.stderr.count("kernel wild") == 1
