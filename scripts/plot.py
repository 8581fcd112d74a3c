#!/usr/bin/python3
"""Draws time and GB/s against size from glclbench result files, as STEM.png and STEM.svg."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

try:
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter, NullLocator
except ImportError:
    sys.exit("plot.py: needs matplotlib (in Debian: python3-matplotlib)")

Record = dict[str, Any]
Row = tuple[str, list[Record]]  # a title and the cases under it

# Colour, marker and line, as on the report page. Dashed routes go through host memory.
LOOKS = {
    "external-memory": ("#D55E00", "D", "-"),
    "shared-image": ("#0072B2", "o", "-"),
    "shared-copy": ("#56B4E9", "s", "-"),
    "shared-buffer": ("#009E73", "^", "-"),
    "striped": ("#785EF0", "x", "--"),
    "mapped-pbo": ("#E69F00", "o", "--"),
    "pbo-write": ("#AA4499", "s", "--"),
    "mapped-host": ("#999933", "v", "--"),
    "readback": ("#CC79A7", "+", "--"),
    "gl-compute": ("#808080", "*", "-"),
}
OTHER_LOOK = ("#A6761D", "p", "-")
SIZE_NAMES = {(1280, 720): "720p", (1920, 1080): "1080p", (3840, 2160): "4K", (7680, 4320): "8K"}
JOB = ("workload", "format", "mode", "depth")
MAX_ROWS = 40


def plain(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def title_of(run: Record, cases: list[Record]) -> str:
    case = max(cases, key=lambda c: c["cl_device"] is not None)
    devices = {(d["api"], d["index"]): d for d in run["devices"]}
    gl, cl = devices["gl", case["gl_device"]], devices.get(("cl", case["cl_device"]))
    name = cl["name"] if cl else gl["name"]
    if cl and (case.get("cross_device") or cl.get("software")):
        name = f"{gl['name']} → {name}"
    notes = [case["gl_context"]] + [note for note, applies in [
        ("software rendering", gl.get("software")), ("cross-device", case.get("cross_device")),
        ("emulated", run["context"].get("emulated"))] if applies]
    label = run["context"].get("label") or ""
    job = ", ".join(case[key] for key in JOB[:3])
    depth = f" at depth {case['depth']}" if case.get("depth") else ""
    heading = name if label in name else f"{label}: {name}"
    return plain(heading)[:110] + "\n" + plain(f"{job}{depth} ({', '.join(notes)})")


def rows_of(path: str, wanted: Record) -> list[Row]:
    """A row for each device pair, of the file's first measured job that fits `wanted`."""
    run = json.loads(Path(path).read_bytes())
    if run["context"]["glclbench_schema"] > 1:
        raise ValueError("written with a newer schema than this script knows")
    cases = [c for c in run["cases"] if c["status"] == "ok" and not c.get("split")
             and all(wanted[key] in (None, c.get(key)) for key in JOB)]
    if not cases:
        raise ValueError("no ok case to draw")
    if not all(c["median_us"] > 0 and c["frame_bytes"] > 0 and c["width"] * c["height"] > 0
               for c in cases):
        raise ValueError("an ok case has a time or size that is not positive")
    cases = [c for c in cases if all(c.get(key) == cases[0].get(key) for key in JOB)]
    rows = []
    for pair, first in sorted({c["pair"]: c for c in cases}.items()):
        # The baseline runs once for all the pairs of a GL device and context.
        shown = [c for c in cases if c["pair"] == pair or c["cl_device"] is None
                 and (c["gl_device"], c["gl_context"]) == (first["gl_device"], first["gl_context"])]
        rows.append((title_of(run, shown), sorted(shown, key=lambda c: c["width"] * c["height"])))
    return rows


def draw_row(time_axes: Any, rate_axes: Any, cases: list[Record]) -> None:
    present = dict.fromkeys(c["strategy"] for c in cases)
    for strategy in [s for s in LOOKS | present if s in present]:
        colour, marker, line = LOOKS.get(strategy, OTHER_LOOK)
        own = [c for c in cases if c["strategy"] == strategy]
        pixels = [c["width"] * c["height"] for c in own]
        times = [[c.get(key) or c["median_us"] for c in own]
                 for key in ("median_us", "p05_us", "p95_us")]
        rates = [[c["frame_bytes"] / time / 1e3 for c, time in zip(own, row)] for row in times]
        for axes, (median, *spread) in ((time_axes, times), (rate_axes, rates)):
            axes.plot(pixels, median, color=colour, marker=marker, linestyle=line, markersize=5,
                      linewidth=1.4, label=plain(strategy))
            axes.vlines(pixels, *spread, color=colour, linewidth=1)
    rate_axes.legend(loc="center left", bbox_to_anchor=(1.01, 0.5), frameon=False, handlelength=3)


def draw(rows: list[Row]) -> Figure:
    figure = Figure(figsize=(12, 4.6 * len(rows)), layout="constrained")
    grid = figure.subplots(len(rows), 2, sharex=True, sharey="col", squeeze=False,
                           gridspec_kw={"hspace": 0.06})
    sizes = {w * h: f"{w}²" if w == h else SIZE_NAMES.get((w, h), f"{w}×{h}")
             for _, cases in rows for w, h in ((c["width"], c["height"]) for c in cases)}
    for (title, cases), (time_axes, rate_axes) in zip(rows, grid):
        draw_row(time_axes, rate_axes, cases)
        time_axes.set_title(title, loc="left", fontsize=11)
        for axes, label in ((time_axes, "µs per frame: median, p05 to p95"), (rate_axes, "GB/s")):
            axes.set(xscale="log", yscale="log", xlabel="frame size, by pixels", ylabel=label)
            axes.set_xticks(list(sizes), list(sizes.values()))
            axes.tick_params(labelbottom=True, labelsize=9)
            axes.xaxis.set_minor_locator(NullLocator())
            axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
            axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
            axes.yaxis.set_minor_formatter(NullFormatter())
            axes.grid(color="#e4e6ea")
            axes.set_axisbelow(True)
            axes.spines[["top", "right"]].set_visible(False)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("--out", required=True, metavar="STEM")
    for key in JOB:
        parser.add_argument(f"--{key}", type=int if key == "depth" else str.lower,
                            help="default: the first that each file has")
    options = parser.parse_args()
    rows = []
    for path in options.files:
        try:
            rows += rows_of(path, vars(options))
        except OSError as error:
            parser.exit(2, f"plot.py: {path}: {error.strerror}\n")
        except (json.JSONDecodeError, LookupError, TypeError, RecursionError) as error:
            parser.exit(2, f"plot.py: {path}: not a whole glclbench result file ({error})\n")
        except ValueError as error:
            parser.exit(2, f"plot.py: {path}: {error}\n")
    if len(rows) > MAX_ROWS:
        parser.exit(2, f"plot.py: {len(rows)} device pairs; at most {MAX_ROWS} fit in a picture\n")
    # A `$` in a label is not mathematics, and a fixed salt makes the SVG the same every time.
    matplotlib.rcParams.update({"text.parse_math": False, "svg.hashsalt": "glclbench"})
    figure = draw(rows)
    try:
        figure.savefig(f"{options.out}.png", dpi=130)
        figure.savefig(f"{options.out}.svg", metadata={"Date": None, "Creator": None})
    except OSError as error:
        parser.exit(1, f"plot.py: cannot write {error.filename or options.out}: {error.strerror}\n")


if __name__ == "__main__":
    main()
