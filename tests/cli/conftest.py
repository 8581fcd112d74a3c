"""The fixtures that the tests of the command line share."""

import os
import subprocess
from importlib import import_module

import pytest

pytest.register_assert_rewrite("harness", "pictures")

from harness import Bench, LAYER  # noqa: E402
from packages import SkippingModule, require  # noqa: E402


def pytest_pycollect_makemodule(module_path, parent):
    return SkippingModule.from_parent(parent, path=module_path)


@pytest.fixture(scope="session")
def hardware_shares(tmp_path_factory):
    assert LAYER.exists(), "build with -DGLCLBENCH_TESTS=ON, or set GLCLBENCH"
    bench = Bench(tmp_path_factory.mktemp("machine"))
    if all(device["software"] for device in bench.json("devices")["gl"]):
        return False
    return any(pair["works"] for pair in bench.json("doctor")["sharing"] if pair["gl_device"] == 0)


@pytest.fixture
def bench(tmp_path, hardware_shares):
    made = Bench(tmp_path, hardware_shares)
    yield made
    assert made.sanitizer_reports() == ""


@pytest.fixture(scope="session")
def display():
    """The variables of a desktop, with an X server of the tests' own."""
    require("xvfb")
    reading, writing = os.pipe()
    command = ["Xvfb", "-displayfd", str(writing), "-screen", "0", "64x64x24", "-nolisten", "tcp",
               "-noreset"]
    with subprocess.Popen(command, pass_fds=[writing], stderr=subprocess.DEVNULL) as server:
        os.close(writing)
        try:
            with open(reading) as pipe:
                number = int(pipe.readline())
            yield {"DISPLAY": f":{number}"}
        finally:
            server.terminate()


@pytest.fixture
def no_opencl(tmp_path):
    (tmp_path / "vendors").mkdir()
    return {"OCL_ICD_VENDORS": tmp_path / "vendors", "OCL_ICD_FILENAMES": ""}


@pytest.fixture
def no_gl(tmp_path):
    """No EGL driver, and no Xvfb to reach GLX through."""
    return {"__EGL_VENDOR_LIBRARY_FILENAMES": tmp_path / "none.json", "PATH": tmp_path}


@pytest.fixture(scope="module")
def browser():
    require("python3-pil", "python3-selenium")
    with import_module("browser").start_browser() as chrome:
        chrome.get("about:blank")
        yield chrome


@pytest.fixture
def page(browser, tmp_path):
    """Whatever a test does with the page, the console stays empty and nothing else is loaded."""
    opened = import_module("browser").Page(browser, tmp_path / "page.html")
    opened.requests()
    yield opened
    assert browser.get_log("browser") == []
    loaded = {url.split("#")[0] for url in opened.requests()}
    assert loaded - {"data:,", "about:blank"} == {opened.path.as_uri()}
