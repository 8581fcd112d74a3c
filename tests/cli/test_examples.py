"""The stand-alone examples, as a user takes them home: printed, built and run."""

import re
import shlex
import subprocess

import pytest

from harness import PATIENCE_S, ROOT, layered

NAMES = ("background-pbo", "dma-buf", "external-buffer", "external-memory", "mapped-pbo",
         "pinned-pbo", "shared-buffer", "shared-image", "striped")
LIBRARIES = ("-lglfw", "-lGL", "-lEGL", "-lGLESv2", "-lOpenCL", "-lvulkan", "-pthread")
CPU_DRIVERS = {"__GLX_VENDOR_LIBRARY_NAME": "mesa", "LIBGL_ALWAYS_SOFTWARE": "1",
               "OCL_ICD_VENDORS": "pocl.icd"}
FAULTS = {"shared-image": ("stale,after=7,count=1", "wrong-part"),
          "shared-buffer": ("stale,after=7,count=1",),
          "mapped-pbo": ("broken-kernel,after=20,count=2",),
          "pinned-pbo": ("broken-kernel,after=20,count=2",),
          "striped": ("drop-write,after=7,count=1", "last-pixel"),
          "background-pbo": ("drop-write,after=7,count=1", "drop-read,min-bytes=4096")}


def test_the_list_has_every_file_and_an_unknown_name_gets_it(bench):
    files = sorted((ROOT / "examples").glob("*.c*"))
    assert [file.stem for file in files if file.suffix == ".cpp"] == list(NAMES)
    listed = bench.call("example").stdout
    refusal = bench.call("example", "readback", code=2).stderr
    for file in files:
        assert re.search(rf"^{file.stem} +\w", listed, re.MULTILINE) and file.stem in refusal
        assert bench.call("example", file.stem).stdout == file.read_text()


@pytest.mark.parametrize("name", NAMES)
def test_an_example_builds_alone_and_tells_right_from_wrong(bench, display, name):
    source = bench.call("example", name).stdout
    (bench.folder / f"{name}.cpp").write_text(source)
    command = shlex.split(re.search(r"^// +(c\+\+ .*)", source, re.MULTILINE)[1])
    assert command[:3] == ["c++", "-std=c++17", f"{name}.cpp"] and {*command[3:]} <= {*LIBRARIES}
    subprocess.run(command, cwd=bench.folder, check=True)

    def run(code, env, size="75x19"):
        done = subprocess.run([bench.folder / "a.out", size], capture_output=True, text=True,
                              env=bench.environment(CPU_DRIVERS | env), timeout=PATIENCE_S)
        assert done.returncode == code, done
        return done.stdout if code < 2 else done.stderr

    assert "1920x1080" in run(2, display, "large")
    if name == "dma-buf":  # tests/vendors has a Mesa that draws into one
        assert "imports a dma-buf" in run(77, {})
        return
    assert "no display" in run(77, {})
    if name.startswith("external"):
        assert re.search("lacks|UUID", run(77, display))
        return
    if name.startswith("shared"):
        assert "cannot share" in run(77, display)
    # A paced example prints the difference of two runs, which noise can take below zero.
    times = re.findall(r"right pixels, -?\d+ us per frame", run(0, display | layered()))
    assert len(times) == {"shared-image": 2, "background-pbo": 3}.get(name, 1)
    if name in ("background-pbo", "striped"):
        # As Intel's does, this OpenCL refuses GL's mappings, and takes the program's own pages.
        intel = display | layered("gpus=iris") | {"POCL_DEVICES": "pthread"}
        assert "right pixels" in run(0, intel)
        assert "cannot pin" in run(77, intel | {"MESA_EXTENSION_OVERRIDE": "-GL_AMD_pinned_memory"})
    for fault in FAULTS[name]:
        assert "WRONG pixels" in run(1, display | layered(fault=fault))
