"""What the tarball of GLCLBENCH_TARBALL holds beside the program."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from harness import ROOT

TARBALL = Path(os.environ["GLCLBENCH_TARBALL"]).resolve()
# By static library: its name in NOTICE, and its file in licences/.
LICENCES = {
    "benchmark": ("Google Benchmark", "benchmark"), "crypto": ("OpenSSL", "libssl-dev"),
    "fmt": ("{fmt}", "fmtlib"), "glad": ("glad", "python3-glad"), "glfw3": ("GLFW", "glfw3"),
    "Iex": ("OpenEXR", "openexr"), "IlmThread": ("OpenEXR", "openexr"),
    "Imath": ("Imath", "imath"), "jpeg": ("libjpeg-turbo", "libjpeg62-turbo-dev"),
    "OpenEXR": ("OpenEXR", "openexr"), "png": ("libpng", "libpng-dev"),
    "rt": ("glibc", "libc6-dev"), "tre": ("TRE", "libtre-dev"), "z": ("zlib", "zlib1g-dev")}


@pytest.fixture(scope="module")
def manual(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unpacked")
    subprocess.run(["tar", "-xf", TARBALL, "--strip-components=1", "-C", folder], check=True)
    return folder / "share" / "doc" / "glclbench"


def test_every_linked_library_has_its_notice_and_licence(manual):
    link = subprocess.check_output(["ninja", "-C", TARBALL.parent, "-t", "commands", "-s",
                                    "glclbench"], encoding="utf-8")
    linked = set(re.findall(r"\blib(?!glclbench)([A-Za-z]\w*)[-\d_]*\.a\b", link))
    assert "glfw3" in linked and linked <= LICENCES.keys()
    notice = (manual / "NOTICE").read_text(encoding="utf-8")
    for name, file in map(LICENCES.get, linked):
        assert name in notice and (manual / "licences" / f"{file}.txt").stat().st_size > 0


def test_the_manuals_links_work(manual):
    subprocess.run([sys.executable, "-m", "pytest", "-q", "tests/cli/test_docs.py"], cwd=ROOT,
                   env=os.environ | {"GLCLBENCH_MANUAL": str(manual)}, check=True)
