"""The tarball of GLCLBENCH_TARBALL, on systems that have only glibc, or only drivers."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from PIL import Image

from harness import BRIEF, HOST, PATIENCE_S, ROOT, Result

TARBALL = Path(os.environ["GLCLBENCH_TARBALL"]).resolve()
ROOTS = TARBALL.with_name("roots")
PACKAGES = {
    "glibc": ["libc6"],
    # The X server runs its keyboard compiler through a shell.
    "drivers": ["libegl1", "libglx0", "libgl1-mesa-dri", "ocl-icd-libopencl1", "pocl-opencl-icd",
                "xvfb", "dash"]}
ENTER = """mount -t proc proc "$0/proc"; mount --rbind /dev "$0/dev"; mount --rbind /sys "$0/sys"
    exec env -i HOME=/tmp PATH=/usr/bin GLCLBENCH_NO_MONITOR=1 "$(command -v unshare)" \
        --root "$0" --wd /tmp /bin/glclbench "$@" """


class System:
    """A copy of a root, into which the tarball is unpacked. Its files are hard links."""

    def __init__(self, original, folder):
        self.root, self.home = folder, folder / "tmp"
        subprocess.run(["cp", "-alT", original, folder], check=True)
        subprocess.run(["tar", "-xf", TARBALL, "--strip-components=1", "-C", folder / "usr"],
                       check=True)

    def remove(self, pattern):
        files = list(self.root.glob(f"usr/lib/*/{pattern}"))
        assert files
        for file in files:
            file.unlink()

    def call(self, *arguments, code=0):
        done = subprocess.run(["unshare", "--mount", "sh", "-ec", ENTER, self.root, *arguments],
                              capture_output=True, encoding="utf-8", timeout=PATIENCE_S)
        assert done.returncode == code, done.stdout + done.stderr
        return " ".join((done.stdout + done.stderr).split())

    def run(self, *arguments, code=0):
        said = self.call(*BRIEF, "--out", "run.json", *arguments, code=code)
        return Result(self.home / "run.json", said)


@pytest.fixture(params=["bookworm", "trixie", "sid"])
def system(request):
    ROOTS.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=ROOTS) as folder:
        def having(what):
            original = ROOTS / f"{request.param}-{what}"
            subprocess.run([Path(__file__).with_name("fetch-root"), original, request.param,
                            *PACKAGES[what]], check=True)
            return System(original, Path(folder))
        yield having


def test_glibc_is_enough_to_read_results(system):
    bare = system("glibc")
    shutil.copy(ROOT / "results" / "checks" / "h100-first.json", bare.home / "a.json")
    shutil.copy(bare.home / "a.json", bare.home / "b.json")
    assert "NVIDIA H100" in bare.call("show", "a.json", "--filter", "read(back)?")
    assert "readback" in bare.call("compare", "a.json", "b.json")
    assert "median_us" in bare.call("csv", "a.json")
    assert "Chart.js" in bare.call("report", "a.json", "--out", "-")
    assert "no OpenGL 4.5 device was found" in bare.call("--preset", "quick", code=3)


@pytest.mark.parametrize("context", ["egl", "glfw"])
def test_drivers_are_enough_to_measure(system, context):
    result = system("drivers").run("--size", "64", "--context", context)
    result.assert_measured()
    result.assert_one_answer_per_job()
    assert {case["strategy"] for case in result.ok} >= {*HOST, "gl-compute"} - {"pinned-pbo"}


def test_image_files_need_no_library_of_the_systems(system):
    bare = system("drivers")
    bare.remove("libpng16.so*")
    Image.new("RGB", (8, 8), "white").save(bare.home / "new.jpg")
    Image.new("RGB", (8, 8), "black").save(bare.home / "old.png")
    case = bare.run("--input", "new.jpg", "--reference", "old.png", "--strategy", "readback",
                    "--context", "egl").case()
    assert case["answer"] == {"sum": 8 * 8 * 3 * 255, "max": 255, "changed": 8 * 8}


# In unstable, Mesa's own EGL driver needs Xlib.
@pytest.mark.parametrize("system", ["bookworm", "trixie"], indirect=True)
def test_without_xlib_egl_is_measured(system):
    bare = system("drivers")
    bare.remove("libX11.so*")
    result = bare.run("--size", "64", "--strategy", "readback", "--context", "both")
    assert result.case(status="ok")["gl_context"] == "egl"
    assert "libX11.so" in result.case(status="unsupported")["reason"]


def test_without_an_opencl_loader_gl_is_measured(system):
    bare = system("drivers")
    bare.remove("libOpenCL.so*")
    result = bare.run("--size", "64", "--strategy", "readback,gl-compute")
    assert result.statuses() == {"readback": "unsupported", "gl-compute": "ok"}
    assert "there is no OpenCL loader" in result.case(strategy="readback")["reason"]
