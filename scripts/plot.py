#!/usr/bin/python3
"""Draws time and GB/s against size from glclbench result files, as STEM.png and STEM.svg."""

import argparse
import json
import re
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

MARKERS = {"circle": "o", "square": "s", "diamond": "D", "triangle": "^", "triangle-down": "v",
           "cross": "x", "plus": "+", "star": "*"}
SIZE_NAMES = {(1280, 720): "720p", (1920, 1080): "1080p", (3840, 2160): "4K", (7680, 4320): "8K"}
# What tells jobs apart in a file that does not list its axes.
FIRST_AXES = ("workload", "format", "mode", "depth")
SPARE_COLOURS = [matplotlib.colors.to_hex(colour) for name in ("tab10", "tab20b", "tab20c")
                 for colour in matplotlib.colormaps[name].colors]
MAX_ROWS = 40


def plain(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def job_of(case: Record, axes: Record) -> dict[str, str]:
    """What the cases of one chart share, as glclbench's options and their values."""
    job = {}
    for field, default in axes.items():
        value = case.get(field, default)
        if field.endswith("_us") and value:
            value = f"{value / 1000:.12g}ms"
        text = f"{value:.12g}" if isinstance(value, float) else str(value or 0)
        job[field.removesuffix("_us").replace("_", "-")] = text
    return job


def title_of(run: Record, cases: list[Record], axes: Record) -> str:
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
    job, usual = job_of(case, axes), job_of({}, axes)
    words = [job.pop(axis) for axis in FIRST_AXES[:3]]
    words += [f"{axis} {value}" for axis, value in job.items() if value != usual[axis]]
    heading = name if label in name else f"{label}: {name}"
    return plain(heading)[:110] + "\n" + plain(f"{', '.join(words)} ({', '.join(notes)})")


def read(path: str, axes: Record, strategies: Record) -> Record:
    """The file's run. Its catalogue adds to `axes`, by field, and to `strategies`, by name."""
    run = json.loads(Path(path).read_bytes())
    if run["context"]["glclbench_schema"] > 1:
        raise ValueError("written with a newer schema than this script knows")
    axes |= {axis["field"]: axis["default"] for axis in run.get("axes") or []
             if axis["role"] not in ("route", "size")}
    for strategy in run.get("strategies") or []:
        strategies.setdefault(strategy["name"], strategy)
    return run


def rows_of(run: Record, axes: Record, wanted: dict[str, str]) -> list[Row]:
    """A row for each device pair, of the file's first measured job that fits `wanted`."""
    cases = [c for c in run["cases"] if c["status"] == "ok" and not c.get("split")
             and wanted.items() <= job_of(c, axes).items()]
    if not cases:
        raise ValueError("no ok case to draw")
    if not all(c["median_us"] > 0 and c["frame_bytes"] > 0 and c["width"] * c["height"] > 0
               for c in cases):
        raise ValueError("an ok case has a time or size that is not positive")
    cases = [c for c in cases if job_of(c, axes) == job_of(cases[0], axes)]
    rows = []
    for pair, first in sorted({c["pair"]: c for c in cases}.items()):
        # The baseline runs once for all the pairs of a GL device and context.
        shown = [c for c in cases if c["pair"] == pair or c["cl_device"] is None
                 and (c["gl_device"], c["gl_context"]) == (first["gl_device"], first["gl_context"])]
        rows.append((title_of(run, shown, axes),
                     sorted(shown, key=lambda c: c["width"] * c["height"])))
    return rows


def looks_of(strategies: Record, rows: list[Row]) -> dict[str, Record]:
    """Each strategy's line, as the catalogues give it. A spare colour stands in for one that is
    missing, or that another file gave to another strategy."""
    names = dict.fromkeys([*strategies, *(c["strategy"] for _, cases in rows for c in cases)])
    looks: dict[str, Record] = {}
    for i, name in enumerate(names):
        known = strategies.get(name, {})
        taken = [look["color"] for look in looks.values()]
        colours = [str(known.get("colour")).lower(), *SPARE_COLOURS]
        looks[name] = {
            "color": next((colour for colour in colours if colour not in taken
                           and re.fullmatch("#[0-9a-f]{6}", colour)), "#000000"),
            "marker": MARKERS.get(str(known.get("marker")), [*MARKERS.values()][i % len(MARKERS)]),
            "linestyle": "--" if known.get("route") == "host" else "-"}
    return looks


def draw_row(time_axes: Any, rate_axes: Any, cases: list[Record], looks: dict[str, Record]) -> None:
    for strategy in [s for s in looks if any(c["strategy"] == s for c in cases)]:
        own = [c for c in cases if c["strategy"] == strategy]
        pixels = [c["width"] * c["height"] for c in own]
        times = [[c.get(key) or c["median_us"] for c in own]
                 for key in ("median_us", "p05_us", "p95_us")]
        rates = [[c["frame_bytes"] / time / 1e3 for c, time in zip(own, row)] for row in times]
        for axes, (median, *spread) in ((time_axes, times), (rate_axes, rates)):
            axes.plot(pixels, median, **looks[strategy], markersize=5, linewidth=1.4,
                      label=plain(strategy))
            axes.vlines(pixels, *spread, color=looks[strategy]["color"], linewidth=1)
    rate_axes.legend(loc="center left", bbox_to_anchor=(1.01, 0.5), frameon=False, handlelength=3)


def draw(rows: list[Row], looks: dict[str, Record]) -> Figure:
    figure = Figure(figsize=(12, 4.6 * len(rows)), layout="constrained")
    grid = figure.subplots(len(rows), 2, sharex=True, sharey="col", squeeze=False,
                           gridspec_kw={"hspace": 0.06})
    sizes = {w * h: f"{w}²" if w == h else SIZE_NAMES.get((w, h), f"{w}×{h}")
             for _, cases in rows for w, h in ((c["width"], c["height"]) for c in cases)}
    for (title, cases), (time_axes, rate_axes) in zip(rows, grid):
        draw_row(time_axes, rate_axes, cases, looks)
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


def options_of(words: list[str]) -> tuple[argparse.ArgumentParser, Any, dict[str, str]]:
    parser = argparse.ArgumentParser(description=__doc__, epilog=(
        "Every other axis of the files is an option too, such as --texture cube."))
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("--out", required=True, metavar="STEM")
    own = ["help", "out", *FIRST_AXES]
    # Only the files know their axes, so any other option is taken for one until they are read.
    named = [match[1] for word in words if (match := re.match("--([a-z][a-z-]*)(=|$)", word))]
    axes = {*FIRST_AXES} | {name for name in named if not any(o.startswith(name) for o in own)}
    for axis in sorted(axes):
        parser.add_argument(f"--{axis}", dest=f"axis {axis}", metavar="VALUE", type=str.lower,
                            help="default: the first that each file has")
    options = parser.parse_args(words)
    wanted = {axis: value for axis in axes if (value := getattr(options, f"axis {axis}"))}
    return parser, options, wanted


def main() -> None:
    parser, options, wanted = options_of(sys.argv[1:])
    axes: Record = dict.fromkeys(FIRST_AXES)
    strategies: Record = {}
    runs, rows = [], []
    try:
        for path in options.files:
            runs.append((path, read(path, axes, strategies)))
        for unknown in sorted(wanted.keys() - job_of({}, axes).keys()):
            parser.error(f"--{unknown} is neither an option nor an axis of these files")
        for path, run in runs:
            rows += rows_of(run, axes, wanted)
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
    figure = draw(rows, looks_of(strategies, rows))
    try:
        figure.savefig(f"{options.out}.png", dpi=130)
        figure.savefig(f"{options.out}.svg", metadata={"Date": None, "Creator": None})
    except OSError as error:
        parser.exit(1, f"plot.py: cannot write {error.filename or options.out}: {error.strerror}\n")


if __name__ == "__main__":
    main()
