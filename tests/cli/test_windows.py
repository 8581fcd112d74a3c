"""What only glclbench.exe does. `scripts/test windows` runs these under Wine."""

import csv
import io
import json
import os
import re
import shutil
import signal
import subprocess
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from harness import (BINARY, BRIEF, HOST, IMPORTING, LAYER, PATIENCE_S, ROOT, SHARING, UNDER_WINE,
                     Bench, Result, launch, layered, wait_until)

pytestmark = [pytest.mark.windows, pytest.mark.skipif(not UNDER_WINE, reason="for Wine only")]

OWN_DLLS = {"advapi32", "bcrypt", "gdi32", "kernel32", "msvcrt", "opengl32", "shell32", "user32"}
LINUX_WORDS = re.compile(r"EGL|GLX|[Xx]vfb|-icd|\.so\b|libvulkan1|container|Debian|dma-buf")
TINY = ("--size", 16, "--strategy", "gl-compute")


@pytest.fixture
def linux(bench):
    return Bench(bench.folder, binary=ROOT / "build" / "glclbench")


def answers(result):
    return {case["name"]: (case["status"], case["answer"]) for case in result.cases}


def test_the_zip_runs_alone_and_gives_linuxs_answers(bench, linux):
    with zipfile.ZipFile(max(BINARY.parent.glob("glclbench-*.zip"), key=os.path.getmtime)) as file:
        file.extractall(bench.folder / "Program Files ü")
    (program,) = bench.folder.glob("*/*/glclbench.exe")
    assert not list(program.parent.rglob("*.dll"))
    for name in ("LICENSE", "docs/windows.md", "licences/glfw3.txt", "schema.json"):
        assert (program.parent / name).stat().st_size > 0
    tables = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", program], text=True)
    assert set(re.findall(r"dll name: (\S+)\.dll", tables.lower())) <= OWN_DLLS
    assert "NvOptimusEnablement" in tables and "AmdPowerXpressRequestHighPerformance" in tables

    results = []
    for system in (Bench(bench.folder, binary=program), linux):
        system.call("--preset", "quick", "--gl", "llvmpipe", "--cl", "pocl", "--out", "quick.json")
        results.append(Result(bench.folder / "quick.json"))
    assert answers(results[0]) == answers(results[1])
    assert {case["strategy"] for case in results[0].ok} == {*HOST, "gl-compute"}
    assert "Wine" in results[0].context["os"] and results[0].context["cpu"]


def test_result_files_pass_both_ways(bench, linux):
    files = [system.on_cpu("--size", 16, "--label", "µ 日", out=out).path.name
             for system, out in ((bench, "w ü.json"), (linux, "l 日.json"))]
    shutil.copy(ROOT / "tests/cli/released/h200.json", bench.folder / "old.json")
    for command in (["csv", *files, "old.json"], ["show", files[0]], ["show", files[1]],
                    ["report", *files, "--out", "-"], ["compare", *files[:1] * 2, "--json"]):
        assert bench.call(*command).stdout == linux.call(*command).stdout, command
    assert b"\r" not in (bench.folder / files[0]).read_bytes()
    rows = csv.DictReader(io.StringIO(bench.call("csv", "*.json").stdout))
    assert len(list(rows)) == sum(len(json.loads(path.read_bytes())["cases"])
                                  for path in bench.folder.glob("*.json"))


def test_sharing_goes_through_wgl_and_imports_are_unsupported(bench):
    result = bench.emulated("--size", "33x17", "--direction", "all")
    assert {case["strategy"] for case in result.ok} == {*HOST, *SHARING, "gl-compute"}
    refused = {case["strategy"] for case in result.cases if case["status"] != "ok"}
    assert refused == {*IMPORTING, "dma-buf"}
    assert "It takes Linux" in result.case(strategy="dma-buf", direction="to-cl")["reason"]
    result.assert_measured()
    result.assert_one_answer_per_job()
    report = bench.call("doctor", env=layered()).stdout
    assert "CL_WGL_HDC_KHR, wglGetCurrentDC()" in report
    assert not LINUX_WORDS.search(re.sub(r"the route dma-buf: refused(\n    .*)+", "", report))
    refused = bench.run(*TINY, "--context", "egl", code=3).case()
    assert refused["status"] == "unsupported" and "no EGL" in refused["reason"]


@pytest.mark.parametrize("fault, status, words", [
    ("crash", "crashed", "exception 0xc0000005 (EXCEPTION_ACCESS_VIOLATION)"),
    (r"abort,say=in C:\Users\Ann Lee\k.cl", "crashed", "(abort)"),
    ("hang", "timeout", "no progress for 5 s")])
def test_a_failing_driver_costs_one_case(bench, fault, status, words):
    result = bench.emulated("--strategy", "shared-image", "--size", "16,24,32", "--timeout", 5,
                            fault=f"{fault},width=24", code=1)
    assert result.statuses("width") == {16: "ok", 24: status, 32: "ok"}
    assert words in result.case(width=24)["reason"]
    assert "Ann" not in result.path.read_text(encoding="utf-8")


def test_a_wrong_upload_is_a_mismatch_and_its_command_repeats_it_in_cmd(bench):
    name = "ü 日 & %PATH% $x.png"
    Image.new("RGBA", (9, 7), (1, 2, 3, 4)).save(bench.folder / name)
    Image.new("RGBA", (9, 7)).save(bench.folder / "b.png")
    case = bench.emulated("--strategy", "pbo-write", "--input", name, "--reference", "b.png",
                          fault="drop-write,after=2", code=1).case()
    assert case["status"] == "mismatch"
    # Wine quotes each word of its own command line, so this one comes through a variable.
    env = launch(BINARY, bench.environment())[1] | {
        "WINEPATH": f"Z:{BINARY.parent}", "LINE": case["command"] + " --out again.json"}
    subprocess.run(["wine", "cmd", "/c", "%LINE%"], cwd=bench.folder, env=env, check=True)
    again = Result(bench.folder / "again.json").case()
    assert (again["name"], again["status"]) == (case["name"], "ok")


def test_names_need_not_be_ascii(bench, linux):
    Image.new("RGB", (9, 7), (5, 6, 7)).save(bench.folder / "ü 日.png")
    Image.new("RGB", (9, 7)).save(bench.folder / "🙂.png")
    results = [system.on_cpu("--input", "ü 日.png", "--reference", "🙂.png", "--strategy", "readback",
                             "--save-diff", f"é {number}.png", out="ß 本.json")
               for number, system in enumerate((bench, linux))]
    assert results[0].case()["answer"]["sum"] == 9 * 7 * 18
    assert results[0].context["inputs"] == results[1].context["inputs"]
    assert results[0].context["inputs"][0]["name"] == "ü 日.png"
    assert Image.open(bench.folder / "é 0.png").getpixel((8, 6))[:3] == (5, 6, 7)
    assert "日本.png: No such file" in bench.call("--input", "日本.png", "--reference", "🙂.png",
                                                code=2).stderr


def workers_in(folder):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if b"--worker" in (process / "cmdline").read_bytes() and (
                    os.fsencode(folder) in (process / "environ").read_bytes()):
                found.append(process)
        except OSError:
            pass
    return found


@pytest.mark.parametrize("sent, code", [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_ctrl_c_or_a_kill_leaves_the_finished_cases_and_no_worker(bench, sent, code):
    path = bench.folder / "result.json"
    with bench.start(*BRIEF, "--strategy", "shared-image", "--size", "16,24,32", "--timeout",
                     PATIENCE_S, "--out", path.name,
                     env=layered(fault="hang,width=24,say=stuck") | {
                         "GLCLBENCH_DRIVER_OUTPUT": 1}) as process:
        try:
            assert any("stuck" in line for line in process.stderr)
            assert len(workers_in(bench.folder)) == 1
            process.send_signal(sent)
            assert process.wait(PATIENCE_S) == code
        finally:
            process.kill()
    wait_until(lambda: not workers_in(bench.folder))
    result = Result(path)
    assert result.statuses("width") == {16: "ok", 24: "interrupted", 32: "interrupted"}
    assert not result.context["complete"]


def test_a_file_that_stays_open_elsewhere_costs_no_result(bench):
    earlier = bench.run(*TINY).path.read_bytes()
    with subprocess.Popen(["wine", "cmd", "/c", "pause 2>>result.json"], cwd=bench.folder,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        try:
            assert holder.stdout.read(1)
            done = bench.call(*BRIEF, *TINY, "--label", "new", "--out", "result.json", code=1)
        finally:
            holder.kill()
    assert "another program has it open; the results are in result.new.json" in done.stderr
    assert (bench.folder / "result.json").read_bytes() == earlier
    assert Result(bench.folder / "result.new.json").context["label"] == "new"
    assert not list(bench.folder.glob(".glclbench*"))


def test_without_opencl_dll_gl_compute_and_the_readers_work(bench):
    env = {"WINEDLLOVERRIDES": os.environ["WINEDLLOVERRIDES"].replace("opencl=n,b", "opencl=")}
    result = bench.run("--size", 16, env=env)
    assert [case["strategy"] for case in result.ok] == ["gl-compute"]
    assert {case["status"] for case in result.cases} == {"ok", "unsupported"}
    assert "gl-compute" in bench.call("show", "result.json", env=env).stdout
    devices = bench.call("devices", env=env).stdout
    assert "there is no OpenCL.dll" in devices and not LINUX_WORDS.search(devices)
    assert set(LINUX_WORDS.findall(result.stdout)) == {"dma-buf"}  # the route's name


def test_explanations_are_windowss_own(bench):
    texts = [bench.call("doctor", "--explain", code).stdout for code in (34, 59, 64, 1000, 1001)]
    assert "CL_WGL_HDC_KHR" in texts[0] and "NvOptimusEnablement" in texts[3]
    assert not re.search(r"-icd|\.so\b|Debian|CL_GLX|dma-buf", "".join(texts))


@pytest.mark.parametrize("name", sorted({path.stem for path in ROOT.glob("examples/*.cpp")}
                                        - {"dma-buf"}))
def test_an_example_builds_and_runs(bench, name):
    source = bench.call("example", name).stdout
    (bench.folder / "a.cpp").write_text(source)
    prefix = BINARY.parent / "libraries"
    subprocess.run(["x86_64-w64-mingw32-g++-posix", "-std=c++17", "a.cpp", "-DGLEW_STATIC",
                    "-static", "-fno-use-linker-plugin", f"-B{ROOT}/cmake/windows",
                    f"-I{prefix}/include", f"-L{prefix}/lib",
                    *re.search("link with: (.*)", source)[1].split()],
                   cwd=bench.folder, check=True)
    shutil.copy(LAYER, bench.folder)
    example = Bench(bench.folder, binary=bench.folder / "a.exe")
    if name in IMPORTING:
        assert "lacks GL_EXT_memory_object_win32" in example.call("75x19", code=77).stderr
    else:
        assert "right pixels" in example.call("75x19").stdout
