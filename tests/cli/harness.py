"""Runs the real program in a folder of its own, and checks what holds for every run."""

import functools
import json
import os
import subprocess
import time
from pathlib import Path

import jsonschema

from packages import require

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("GLCLBENCH", ROOT / "build" / "glclbench")).resolve()
UNDER_WINE = BINARY.suffix == ".exe"
LAYER = BINARY.parent / "tests" / ("layer/OpenCL.dll" if UNDER_WINE
                                   else "libglclbench_test_layer.so")

HOST = ("readback", "pbo-write", "mapped-host", "mapped-pbo", "pinned-pbo", "striped",
        "background-pbo")
IMAGE_ROUTES = ("shared-image", "shared-copy")
SHARING = (*IMAGE_ROUTES, "shared-buffer")
IMPORTING = ("external-memory", "external-buffer")
STRATEGIES = (*HOST, *SHARING, *IMPORTING, "dma-buf", "gl-compute")
FORMATS = ("rgba8", "rgb8", "r8", "srgb8-alpha8", "rgba16", "rgba16f", "rgba32f", "bgra8", "rg8",
           "r16", "r32f", "rgb10-a2", "depth32f", "depth24-stencil8")
TEXTURES = ("2d", "array", "cube", "3d", "rectangle", "mip", "renderbuffer", "msaa")
WORKLOADS = ("abs-diff", "changed-region", "tile-sad")
FIGURES = ("median_us", "answer_us", "p05_us", "p95_us", "repetition_medians_us", "samples_us",
           "stages_us", "setup_us", "first_frame_us", "limit_us", "answer", "gb_per_s")

BRIEF = ("--benchmark_repetitions=1", "--benchmark_min_time=2x")
RUSTICL = {"RUSTICL_ENABLE": "llvmpipe"}
PATIENCE_S = 300
# Variables of the user's that would change what a test sees.
UNWANTED = ("GLCLBENCH_", "OPENCL_LAYERS", "RUSTICL_", "OCLGRIND_", "DISPLAY", "WAYLAND_DISPLAY",
            "NO_COLOR", "BENCHMARK_")


def strict_json(text):
    def refuse(word):
        raise ValueError(f"{word} is not JSON")
    return json.loads(text, parse_constant=refuse)


@functools.cache
def schema():
    rules = json.loads((ROOT / "results" / "schema.json").read_text(encoding="utf-8"))
    return jsonschema.validators.validator_for(rules)(rules)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_S / 5
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


def layered(options="", fault=""):
    return {"OPENCL_LAYERS": str(LAYER), "GLCLBENCH_LAYER": options, "GLCLBENCH_FAULT": fault}


def machine(gl, cl, options="", fault=""):
    """Pretend GPUs, such as "geforce+iris", for each API. They exist under EGL only."""
    return layered(f"gpus={cl},{options}", fault) | {
        "LD_PRELOAD": LAYER.with_name("libglclbench_test_gpus.so"), "GLCLBENCH_GL_GPUS": gl,
        "MESA_EXTENSION_OVERRIDE": "+GL_EXT_semaphore +GL_EXT_semaphore_fd",
        "POCL_DEVICES": " ".join("pthread" for _ in cl.split("+"))}


def launch(binary, env):
    """The command that starts a program, and its variables."""
    if binary.suffix != ".exe":
        return [binary], env
    # Under Wine the layer is a DLL, which a program finds beside itself.
    if env.pop("OPENCL_LAYERS", None) and binary == BINARY:
        binary = LAYER.with_name(BINARY.name)
    return ["wine", binary], env | {name: os.environ[name] for name in ("DISPLAY", "PATH")}


class Result:
    """A result file that follows the schema, and has figures for its ok cases only."""

    def __init__(self, path, stdout="", stderr=""):
        self.path, self.stdout, self.stderr = path, stdout, stderr
        assert path.exists(), stderr
        self.data = strict_json(path.read_text(encoding="utf-8"))
        schema().validate(self.data)
        self.cases, self.context = self.data["cases"], self.data["context"]
        self.ok = [case for case in self.cases if case["status"] == "ok"]
        assert len({case["name"] for case in self.cases}) == len(self.cases)
        for case in self.cases:
            if case["status"] == "ok":
                assert case["median_us"] > 0 and case["answer"] is not None, case
            else:
                assert case["reason"] and all(case[name] is None for name in FIGURES), case
                assert case["command"] or case["status"] in ("unsupported", "interrupted"), case

    def case(self, **wanted):
        (found,) = [case for case in self.cases if wanted.items() <= case.items()]
        return found

    def statuses(self, key="strategy"):
        return {case[key]: case["status"] for case in self.cases}

    def assert_measured(self):
        assert self.ok
        wrong = {case["name"]: case["reason"] for case in self.cases if case["status"] != "ok"
                 and (case["status"] != "unsupported" or not self.may_refuse(case))}
        assert not wrong

    def may_refuse(self, case):
        """What is up to a real driver, what the layer does not share, and what cannot be."""
        name, texture = case["strategy"], case["texture"]
        depth = case["format"].startswith("depth")
        # A renderbuffer has no views, and rgb10-a2 is shared through one.
        unshared = depth or (case["format"], texture) == ("rgb10-a2", "renderbuffer")
        return (name in (*IMPORTING, "dma-buf")
                or (name in (*SHARING, "pinned-pbo") and not self.context["emulated"])
                or (name in IMAGE_ROUTES and unshared)
                or (depth and texture == "3d")
                or (name, case["workload"]) == ("gl-compute", "user"))

    def assert_one_answer_per_job(self):
        answers = {}
        for case in self.ok:
            job = tuple(case[name] for name in ("workload", "format", "width", "height", "render"))
            assert same_answer(case, answers.setdefault(job, case["answer"])), case


def same_answer(case, expected):
    """Only the sum of a float format has a tolerance."""
    answer = dict(case["answer"])
    if case["format"].endswith("f") and "sum" in expected:
        if abs(answer["sum"] - expected["sum"]) <= 2e-9 * expected["sum"]:
            answer["sum"] = expected["sum"]
    return answer == expected


class Bench:
    def __init__(self, folder, hardware_shares=False, binary=BINARY):
        self.folder, self.hardware_shares, self.binary = folder, hardware_shares, binary

    def environment(self, changes=None):
        if "RUSTICL_ENABLE" in (changes or {}):
            require("mesa-opencl-icd")
        env = {key: value for key, value in os.environ.items() if not key.startswith(UNWANTED)}
        # Drivers leak, and an injected SIGSEGV has to stay a signal.
        log = f"log_path='{self.folder}/sanitizer'"
        env["ASAN_OPTIONS"] = f"detect_leaks=0:handle_segv=0:verify_asan_link_order=0:{log}"
        env["UBSAN_OPTIONS"] = f"print_stacktrace=1:halt_on_error=1:{log}"
        # Tests run side by side, and would disturb each other.
        changes = {"GLCLBENCH_NO_MONITOR": 1} | (changes or {})
        return env | {key: str(value) for key, value in changes.items() if value != ""}

    def sanitizer_reports(self):
        return "".join(path.read_text() for path in self.folder.glob("sanitizer.*"))

    def start(self, *arguments, env=None, **popen):
        popen = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | popen
        command, env = launch(self.binary, self.environment(env))
        return subprocess.Popen([*command, *map(str, arguments)], cwd=self.folder, encoding="utf-8",
                                env=env, stdin=subprocess.DEVNULL, **popen)

    def call(self, *arguments, code=0, **keywords):
        with self.start(*arguments, **keywords) as process:
            try:
                stdout, stderr = process.communicate(timeout=PATIENCE_S)
            finally:
                process.kill()
        assert "Sanitizer" not in stderr and "runtime error:" not in stderr, stderr
        assert process.returncode == code, stderr
        return subprocess.CompletedProcess(process.args, code, stdout, stderr)

    def json(self, *arguments, **keywords):
        return strict_json(self.call(*arguments, "--json", **keywords).stdout)

    def run(self, *arguments, out="result.json", warns=False, **keywords):
        """A short run. A worker that dies after delivering leaves only a warning."""
        done = self.call(*BRIEF, "--out", out, *arguments, **keywords)
        result = Result(self.folder / out, done.stdout, done.stderr)
        deaths = [text for text in result.context["warnings"]
                  if any(word in text for word in ("failed", "hung", "not measured"))]
        assert bool(deaths) == warns, result.context["warnings"]
        return result

    def on_cpu(self, *arguments, cl="pocl", **keywords):
        return self.run("--gl", "llvmpipe", "--cl", cl, *arguments, **keywords)

    def emulated(self, *arguments, layer="", fault="", env=None, **keywords):
        return self.on_cpu(*arguments, env=layered(layer, fault) | (env or {}), **keywords)

    def on_pretend(self, gpu, *arguments, layer="", fault="", **keywords):
        return self.run("--context", "egl", *arguments, env=machine(gpu, gpu, layer, fault),
                        **keywords)

    def on_best(self, *arguments, **keywords):
        """On the GPU where one shares, else on the CPU drivers under the layer."""
        result = (self.run if self.hardware_shares else self.emulated)(*arguments, **keywords)
        result.assert_measured()
        return result
