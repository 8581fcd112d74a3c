"""The CUDA program that the README's figures are set beside."""

import re
import shlex
import shutil
import subprocess

import pytest

from harness import PATIENCE_S, ROOT

SOURCE = ROOT / "tests" / "cuda" / "peer.cu"


@pytest.mark.skipif(not shutil.which("nvcc"), reason="there is no nvcc")
def test_it_builds_alone_and_refuses_another_makers_gl(bench, display):
    shutil.copy(SOURCE, bench.folder)
    command = re.search(r"^// +(nvcc .*)", SOURCE.read_text(), re.MULTILINE)[1]
    subprocess.run(shlex.split(command), cwd=bench.folder, check=True)
    env = display | {"__GLX_VENDOR_LIBRARY_NAME": "mesa", "LIBGL_ALWAYS_SOFTWARE": "1"}
    done = subprocess.run([bench.folder / "cuda_peer"], env=bench.environment(env), text=True,
                          capture_output=True, timeout=PATIENCE_S, check=False)
    assert (done.returncode, done.stdout) == (77, "") and "not GL's" in done.stderr
