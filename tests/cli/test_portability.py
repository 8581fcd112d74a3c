"""Only the halves of platform/ and gpu/ know the operating system, and only gpu/ desktop GL."""

import re
from pathlib import Path

from harness import ROOT
from packages import require

SYSTEM = re.compile(
    r"#include <(sys/\w+|linux/\w+|unistd|fcntl|dlfcn|poll|signal|pthread|sched|malloc|regex|dirent"
    r"|spawn|termios|pwd|glob|windows)\.h>|#include <csignal>|#include \"\w+/(posix|windows)/"
    r"|\"/(proc|sys|etc|dev)/|\b(getenv|setenv|fileno|isatty|mkdtemp|clock_gettime)\("
    r"|\b(_WIN32|__linux__|__unix__)\b")


def test_the_system_is_called_only_from_its_halves():
    files = [file for folder in ("bench", "gpu", "kernels", "strategies")
             for file in (ROOT / folder).rglob("*.[ch]pp")
             if file.parent.name not in ("posix", "windows")] + list(ROOT.glob("platform/*.hpp"))
    assert len(files) > 100
    assert [f"{file.relative_to(ROOT)}: {found[0]}" for file in files
            for found in SYSTEM.finditer(file.read_text(encoding="utf-8"))] == []


def test_gl_calls_that_opengl_es_lacks_are_made_only_in_gpu():
    require("libgles-dev")
    calls = re.compile(r"\bgl[A-Z]\w+")
    of_es = set(calls.findall(Path("/usr/include/GLES3/gl31.h").read_text()))
    used = {(call, file.name) for folder in ("bench", "strategies")
            for file in (ROOT / folder).rglob("*.[ch]pp")
            for call in calls.findall(re.sub(r'//.*|".*"', "", file.read_text(encoding="utf-8")))}
    assert len(used) > 20 and {use for use in used if use[0] not in of_es} == set()
