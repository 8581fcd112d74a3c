#!/usr/bin/env python3
"""Print how near the routes and kernels come to the machine's limits, from result files.

Every ratio is taken within one file. With two files, also how well the second repeats the first.
A ratio whose cases the file lacks is "not measured". A default run has most of them, --preset app
--batch 1,3 those of a busy GPU, and --preset vsync the paced ones. The rest need --size 4096 and
one of: --mode throughput --depth 1,3; --direction all; --texture all; --format all --workload all.
"""
import argparse
import json
import statistics
import sys
from functools import partial
from typing import Any, Callable, Iterator

Record = dict[str, Any]
# What; the ratio, if the run has its cases; "at most" or "at least"; the target.
Row = tuple[str, float | None, str, float]
Table = list[tuple[str, Callable[[], float], str, float]]  # rows that are still to be worked out
LARGE = (4096, 4096)
HD = (1920, 1080)
UHD = (3840, 2160)
SCREENS = (("1080p", HD), ("4K", UHD))
BUSY = "/render-time:4ms/render:draw"
BACK = "/direction:round-trip"
BATCH = "/batch:3"
KINDS = ("array", "cube", "3d", "rectangle", "mip", "renderbuffer")
MOST, LEAST = "at most", "at least"


class Run:
    """The first device pair of a result file. A figure that it lacks raises LookupError."""

    def __init__(self, path: str) -> None:
        with open(path, "rb") as file:
            self.data = json.loads(file.read())
        self.cases = [case for case in self.data["cases"] if case["status"] == "ok"]
        self.limits = [limit for limit in self.data["limits"] if limit["pair"] == 0]
        self.method = self.data["context"].get("throughput_method")
        if not self.method and any(case["mode"] == "throughput" for case in self.cases):
            print(f"ratios.py: {path!a}: the throughput figures can be off: an older glclbench "
                  "took them as the median of short samples", file=sys.stderr)

    def case(self, strategy: str, size: tuple[int, int], rest: str) -> Record:
        name = f"{strategy}/abs-diff/rgba8/{size[0]}x{size[1]}/{rest}"
        return dict({case["name"]: case for case in self.cases}[name])

    def time(self, strategy: str, size: tuple[int, int] = LARGE, depth: int = 0,
             more: str = "") -> float:
        mode = f"throughput/depth:{depth}" if depth else "latency"
        return float(self.case(strategy, size, mode + more)["median_us"])

    def cost(self, strategy: str, size: tuple[int, int], more: str = "") -> float:
        return float(self.case(strategy, size, f"throughput/depth:3{BUSY}{more}")["cost_us"])

    def paced(self, strategy: str, size: tuple[int, int], field: str = "cost_us") -> float:
        return float(self.case(strategy, size, f"paced/depth:3{BUSY}/fps:60")[field])

    def bound_shares(self, on_device: bool = False) -> list[float]:
        host = {entry["name"] for entry in self.data.get("strategies", [])
                if entry["route"] == "host"}
        return sorted(case["limit_us"] / case["median_us"] for case in self.cases
                      if case["limit_us"] and not (on_device and case["strategy"] in host))

    def limit(self, kind: str, size: tuple[int, int] = LARGE, pixels: str = "rgba8",
              workload: str = "abs-diff", field: str = "median_us") -> float:
        return float([
            limit[field] for limit in self.limits
            if (limit["kind"], limit["format"], limit["width"], limit["height"])
            == (kind, pixels, *size) and limit["workload"] in (None, workload)][0])

    def total(self, *kinds: str) -> float:
        return sum(self.limit(kind) for kind in kinds)

    def kernel_rate(self, pixels: str, workload: str) -> float:
        return (self.limit("kernel_buffer", LARGE, pixels, workload, "gb_per_s")
                / self.limit("device_copy", LARGE, pixels, field="gb_per_s"))

    def stage_gaps(self) -> list[float]:
        return [abs(sum(time or 0 for time in case["stages_us"].values()) / case["median_us"] - 1)
                for case in self.cases
                if case["mode"] == "latency" and (case["width"], case["height"]) == LARGE]


def worked_out(table: Table) -> Iterator[Row]:
    for what, ratio, bound, target in table:
        try:
            yield what, ratio(), bound, target
        except LookupError:
            yield what, None, bound, target


def ratios(run: Run, clpeak: float) -> Iterator[Row]:
    time, cost, limit, total = run.time, run.cost, run.limit, run.total
    software = any(device["software"] for device in run.data["devices"])
    table: Table = [
        ("buffer kernel's rate / device copy's", lambda: run.kernel_rate("rgba8", "abs-diff"),
         LEAST, 0.90),
        ("image kernel / buffer kernel", lambda: limit("kernel_image") / limit("kernel_buffer"),
         MOST, 1.15),
        ("GL shader / buffer kernel", lambda: limit("kernel_gl") / limit("kernel_buffer"),
         MOST, 1.25),
        ("shared-image / (acquire and release + kernel)",
         lambda: limit("shared_image_in_turn") / total("acquire_release", "kernel_image"),
         MOST, 1.05),
        ("external-memory / floor", lambda: time("external-memory") / limit("floor"), MOST, 1.05),
        ("external-memory / floor, 1080p",
         lambda: time("external-memory", HD) / limit("floor", HD), MOST, 1.05),
        ("shared-buffer / shared-image", lambda: time("shared-buffer") / time("shared-image"),
         MOST, 1.25),
        ("shared-copy / shared-image", lambda: time("shared-copy") / time("shared-image"),
         MOST, 1.25),
        ("mapped-pbo / (pinned download + upload + floor)",
         lambda: time("mapped-pbo") / total("pinned_download", "pinned_upload", "floor"),
         MOST, 1.03),
        ("striped / mapped-pbo", lambda: time("striped") / time("mapped-pbo"), MOST, 0.70),
        ("pbo-write / (PBO readback + pageable write + floor)",
         lambda: time("pbo-write") / total("pbo_readback", "pageable_upload", "floor"),
         MOST, 1.05),
        ("mapped-pbo's frames per second, depth 3 / depth 1",
         lambda: time("mapped-pbo", depth=1) / time("mapped-pbo", depth=3), LEAST, 1.5),
        ("stages' sum against the headline, largest gap",
         lambda: sorted(run.stage_gaps())[-1], MOST, 0.10),
        ("external-buffer / shared-buffer",
         lambda: time("external-buffer") / time("shared-buffer"), MOST, 0.85),
        ("external-buffer / shared-buffer, 1080p",
         lambda: time("external-buffer", HD) / time("shared-buffer", HD), MOST, 0.80),
        ("external-memory / (switch + image kernel)",
         lambda: time("external-memory") / total("switch", "kernel_image"), MOST, 1.02),
        ("external-memory / (switch + image kernel), 1080p",
         lambda: time("external-memory", HD) / (limit("switch", HD) + limit("kernel_image", HD)),
         MOST, 1.02),
        ("bound / time, largest", lambda: run.bound_shares()[-1], MOST, 1.05),
        ("bound / time on the device, smallest", lambda: run.bound_shares(True)[0], LEAST, 0.70),
        ("shared-image, slowest kind of texture / 2d",
         lambda: max(time("shared-image", more=f"/texture:{kind}") for kind in KINDS)
         / time("shared-image"), MOST, 1.15),
        ("busy, 4K: background-pbo's cost / shared-image's",
         lambda: cost("background-pbo", UHD) / cost("shared-image", UHD), MOST, 0.50),
    ]
    for name, most in (("external-memory", 0.50), ("shared-image", 0.42)):
        table.append((f"busy, 4K: {name}, batches of 3 / singly",
                      partial(lambda s: cost(s, UHD, BATCH) / cost(s, UHD), name), MOST, most))
    for name, size in SCREENS:
        table += [
            (f"busy, {name}: background-pbo's cost / external-memory's",
             partial(lambda s: cost("background-pbo", s) / cost("external-memory", s), size),
             MOST, 1.10),
            (f"busy, {name}: the same, from below",
             partial(lambda s: cost("background-pbo", s) / cost("external-memory", s), size),
             LEAST, 0.90),
            (f"busy, {name}: external-memory's cost / floor",
             partial(lambda s: cost("external-memory", s) / limit("floor", s), size), MOST, 1.00),
            (f"paced, {name}: external-memory's cost / half a switch",
             partial(lambda s: 2 * run.paced("external-memory", s) / limit("switch", s), size),
             LEAST, 0.90)]
        for route in ("external-memory", "shared-image", "background-pbo"):
            table += [(f"paced, {name}: {route}'s hold / 60 us",
                       partial(lambda r, s: run.paced(r, s, "held_us") / 60, route, size), MOST, 1),
                      (f"paced, {name}: {route}'s late frames",
                       partial(run.paced, route, size, "late_share"), MOST, 0)]
    for name, most in (("external-memory", 1.10), ("shared-image", 1.10), ("mapped-pbo", 2.0)):
        table.append((f"{name}, round trip / one way",
                      partial(lambda s: time(s, more=BACK) / time(s), name), MOST, most))
    if software:
        table = [("CPU kernel / buffer copy, 1080p",
                  lambda: limit("kernel_buffer", HD) / limit("device_copy", HD), MOST, 2.5)]
    if clpeak:
        table.append(("pinned upload / clpeak's unmap",
                      lambda: limit("pinned_upload", field="gb_per_s") / clpeak, LEAST, 0.97))
    yield from worked_out(table)
    for kernel in run.limits:
        job = kernel["format"], kernel["workload"]
        if (kernel["kind"] == "kernel_buffer" and (kernel["width"], kernel["height"]) == LARGE
                and job != ("rgba8", "abs-diff")):
            yield f"{job[1]} {job[0]} rate / device copy's", run.kernel_rate(*job), LEAST, 0.75


def repeatability(first: Run, second: Run) -> Iterator[Row]:
    again = {case["name"]: case for case in second.cases}
    pairs = [(case, again[case["name"]]) for case in first.cases if case["name"] in again
             and (case["mode"] != "throughput" or first.method == second.method)]
    if pairs:
        changes = [abs(b["median_us"] / a["median_us"] - 1) for a, b in pairs]
        yield "second run: typical change in median", statistics.median(changes), MOST, 0.02
    costs = [abs(b["cost_us"] / a["cost_us"] - 1) for a, b in pairs
             if a.get("render_time_us") and a["cost_us"]]
    if costs:
        yield "second run: typical change in cost", statistics.median(costs), MOST, 0.05
    paced = [abs(b["cost_us"] - a["cost_us"]) / max(0.1 * a["cost_us"], 30) for a, b in pairs
             if a["mode"] == "paced"]
    if paced:
        yield ("second run: paced costs within 10% or 30 us",
               statistics.mean(gap <= 1 for gap in paced), LEAST, 1)
    overlaps = [a["ci95_low_us"] <= b["ci95_high_us"] and b["ci95_low_us"] <= a["ci95_high_us"]
                for a, b in pairs if a["ci95_low_us"] and b["ci95_low_us"]]
    if overlaps:
        yield "second run: 95% intervals that overlap", statistics.mean(overlaps), LEAST, 0.9


def against_plain_clock(run: Run, plain: Run) -> Iterator[Row]:
    """A figure may be off by 5%, and a cost under a load by 20 us too, unless it is flagged."""
    truth = {case["name"]: case for case in plain.cases}
    cases = [case for case in run.cases if case["name"] in truth and case["mode"] == "throughput"]
    for case in cases:
        field, slack = ("cost_us", 20) if case.get("render_time_us") else ("median_us", 0)
        true = truth[case["name"]][field]
        gap = abs(case[field] - true) / max(0.05 * true, slack)
        if gap > 1 and not case["flags"]:
            yield f"{case['name']}: gap / allowed", gap, MOST, 1
    if cases:
        gaps = [abs(case["median_us"] / truth[case["name"]]["median_us"] - 1) for case in cases]
        yield "plain clock: typical gap in time per frame", statistics.median(gaps), MOST, 0.05
        yield ("plain clock: share of the cases that are flagged",
               statistics.mean(bool(case["flags"]) for case in cases), MOST, 0.15)


def against_cuda(run: Run, path: str) -> Iterator[Row]:
    with open(path, "rb") as file:
        cases = json.loads(file.read())["cases"]
    route = "external-memory"
    ours: dict[tuple[str, int], Callable[[tuple[int, int]], float]] = {
        ("latency", 1): partial(run.time, route),
        ("throughput", 1): partial(run.cost, route),
        ("throughput", 3): partial(run.cost, route, more=BATCH),
        ("paced", 1): partial(run.paced, route)}

    def ratio(case: Record) -> float:
        figure = ours[case["mode"], case["batch"]]((case["width"], case["height"]))
        return figure / float(case["cost_us"])

    return worked_out([("{} / CUDA: {mode}, {width}x{height}, batch {batch}".format(route, **case),
                        partial(ratio, case), MOST, 1) for case in cases])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("second", nargs="?", help="another run on the same machine")
    parser.add_argument("--clpeak", type=float, default=0, metavar="GBPS",
                        help="the enqueueUnmap figure of clpeak --transfer-bandwidth")
    parser.add_argument("--plain", metavar="FILE",
                        help="the same cases from tests/glclbench_plain_clock; names those that "
                             "are off and not flagged")
    parser.add_argument("--cuda", metavar="FILE",
                        help="what tests/cuda/peer.cu printed on the same machine")
    arguments = parser.parse_args()
    try:
        run = Run(arguments.file)
        rows = list(ratios(run, arguments.clpeak))
        if arguments.second:
            rows += repeatability(run, Run(arguments.second))
        if arguments.plain:
            rows += against_plain_clock(run, Run(arguments.plain))
        if arguments.cuda:
            rows += against_cuda(run, arguments.cuda)
    except (OSError, ValueError, KeyError, TypeError, ZeroDivisionError) as error:
        print(f"ratios.py: not a readable result file: {error!r}", file=sys.stderr)
        sys.exit(2)
    for what, ratio, bound, target in rows:
        figure, verdict = "-", "not measured"
        if ratio is not None:
            met = ratio <= target if bound == MOST else ratio >= target
            figure, verdict = f"{ratio:.3f}", "met" if met else "MISSED"
        line = f"{what:<56} {figure:>6}  {bound:<8} {target:4.2f}  {verdict}"
        print(ascii(line)[1:-1])


if __name__ == "__main__":
    main()
