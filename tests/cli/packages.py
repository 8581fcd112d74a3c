"""A package that the system lacks costs only the tests that need it, and they say so."""

import importlib.util
import shutil
from pathlib import Path

import pytest

MODULES = {"PIL": "python3-pil", "matplotlib": "python3-matplotlib", "numpy": "python3-numpy",
           "pandas": "python3-pandas", "scipy": "python3-scipy", "selenium": "python3-selenium"}
PROGRAMS = {"chromedriver": "chromium-driver", "jq": "jq", "Xvfb": "xvfb", "zsh": "zsh"}
FILES = {"/etc/OpenCL/vendors/rusticl.icd": "mesa-opencl-icd",
         "/usr/lib/oclgrind/liboclgrind-rt-icd.so": "oclgrind",
         "/usr/include/GLES3/gl31.h": "libgles-dev",
         "/usr/share/benchmark/compare.py": "libbenchmark-tools",
         "/usr/share/i18n/locales/de_DE": "locales"}
SIGNS = ((MODULES, importlib.util.find_spec), (PROGRAMS, shutil.which),
         (FILES, lambda name: Path(name).exists()))


def require(*packages):
    """Skips the test, or at a file's top level all its tests, unless these are installed."""
    installed = {package: found(sign) for table, found in SIGNS for sign, package in table.items()}
    if missing := [package for package in packages if not installed[package]]:
        pytest.skip(f"{', '.join(missing)} is not installed", allow_module_level=True)


class SkippingModule(pytest.Module):
    """A file of tests that is skipped if it imports one of MODULES in vain."""

    def collect(self):
        try:
            return super().collect()
        except self.CollectError as error:
            if package := MODULES.get(getattr(error.__cause__, "name", None)):
                require(package)
            raise
