"""Only the halves of platform/ and gpu/ know the operating system."""

import re

from harness import ROOT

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
