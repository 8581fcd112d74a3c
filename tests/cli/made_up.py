"""Result files with made-up times, for the tests of the charts."""

import json
from pathlib import Path
from typing import Any

Record = dict[str, Any]

ROOT = Path(__file__).resolve().parents[2]
SIDES = (256, 1024, 4096)
# Fixed µs, and µs per megabyte: mapped-pbo wins at 256 only.
COSTS = {"shared-image": (500, 1), "mapped-pbo": (380, 40), "gl-compute": (40, 1)}


def case(strategy: str, side: int, median: float, **changes: Any) -> Record:
    opencl = strategy != "gl-compute"
    job = {"workload": "abs-diff", "format": "rgba8", "mode": "latency"} | changes
    name = f"{strategy}/{job['workload']}/{job['format']}/{side}x{side}/{job['mode']}"
    further = "".join(f"/{key}:{job[key]}" for key in ("texture", "split", "pair") if key in job)
    return {
        "name": name + further, "strategy": strategy, "workload": "abs-diff",
        "format": "rgba8", "width": side, "height": side, "mode": "latency", "depth": None,
        "frame_bytes": 4 * side * side, "pair": 0, "gl_device": 0, "gl_context": "egl",
        "cl_device": 0 if opencl else None, "uses_opencl": opencl, "status": "ok",
        "median_us": median, "p05_us": 0.9 * median, "p95_us": 1.2 * median,
        "limit_us": median / 2,
        "repetition_medians_us": [0.99 * median, median, 1.01 * median],
        "samples_us": [0.9 * median, median, 1.2 * median, 9 * median],
        "stages_us": {"acquire": None, "kernel": median / 4, "waiting": 3 * median / 4},
    } | changes


def untimed(strategy: str, side: int, status: str, reason: str, **changes: Any) -> Record:
    record = case(strategy, side, 1, status=status, reason=reason, **changes)
    return {key: None if key.endswith("_us") else value for key, value in record.items()}


def sweep(scale: float = 1, **changes: Any) -> list[Record]:
    return [case(strategy, side, scale * (fixed + slope * 4e-6 * side * side), **changes)
            for strategy, (fixed, slope) in COSTS.items() for side in SIDES]


def busy(more: float = 0) -> list[Record]:
    """With a render time. The costs' order is not the times', so a ranking shows which it took."""
    costs = {"shared-image": 800, "mapped-pbo": 300, "gl-compute": -20}
    return [c | {"cost_us": costs[c["strategy"]] + more}
            for c in sweep(10, mode="throughput", depth=3, render_time_us=4000)]


def later_run(path: Path) -> Path:
    """As a later build might write it, with a mode, two axes and a stage that this one lacks."""
    def metered(scale: float, **axes: Any) -> list[Record]:
        return sweep(scale, mode="metered", depth=3, render_time_us=4000, cost_us=1,
                     stages_us={"kernel": 5, "warp": 7 * scale}, **axes)

    return write_run(
        path, sweep() + metered(2, hertz=60) + metered(3, hertz=59.94)
        + metered(4, hertz=60, lanes=2) + metered(5, hertz=30),
        axes=[{"field": "hertz", "label": "Ticks", "role": "pace", "default": None},
              {"field": "lanes", "label": "Lanes", "role": "route", "default": 1}],
        stages=[{"name": "warp", "label": "warping", "colour": "#123456", "copies": False}])


def second_pair(scale: float) -> list[Record]:
    return [c for c in sweep(scale, pair=1, cl_device=1, cross_device=True) if c["uses_opencl"]]


def write_run(path: Path, cases: list[Record], card: str = "Card A", label: str = "",
              day: int = 1, driver: str = "1.0", method: str | None = "steady-run",
              **catalogue: list[Record]) -> Path:
    path.write_text(json.dumps({
        "context": {"glclbench_schema": 1, "label": label, "complete": True,
                    "date": f"2025-01-{day:02}T02:00:00+00:00"}
        | ({"throughput_method": method} if method else {}),
        "devices": [{"api": "gl", "index": 0, "name": card, "driver": driver},
                    {"api": "cl", "index": 0, "name": card, "driver": driver},
                    {"api": "cl", "index": 1, "name": "Processor", "software": True}],
        "cases": cases,
        "limits": [{"kind": "floor", "workload": "abs-diff", "format": "rgba8", "width": side,
                    "height": side, "gl_device": 0, "cl_device": 0, "gl_context": "egl",
                    "median_us": 350} for side in SIDES],
    } | catalogue))
    return path
