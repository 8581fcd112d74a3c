#!/usr/bin/python3
"""Draws glclbench result files as STEM.png and STEM.svg: lines against size, or sorted bars for
one size or two."""

import argparse
import json
import re
import sys
import textwrap
from pathlib import Path
from typing import Any, NamedTuple, Optional

try:
    import matplotlib
    from matplotlib import ticker
    from matplotlib.figure import Figure
except ImportError:
    sys.exit("plot.py: needs matplotlib (in Debian: python3-matplotlib)")

Record = dict[str, Any]
Size = tuple[int, int]

MARKERS = {"circle": "o", "square": "s", "diamond": "D", "triangle": "^", "triangle-down": "v",
           "cross": "x", "plus": "+", "star": "*"}
SIZE_NAMES = {(1280, 720): "720p", (1920, 1080): "1080p", (2560, 1440): "1440p",
              (3840, 2160): "4K", (7680, 4320): "8K"}
ALL_SIZES = "256..4096,1080p,4k"
MOST_SIZES_AS_BARS = 2
# What tells jobs apart in a file that does not list its axes.
FIRST_AXES = ("workload", "format", "mode", "depth")
PALETTES = [matplotlib.colormaps[name] for name in ("tab10", "tab20b", "tab20c")]
SPARE_COLOURS = [matplotlib.colors.to_hex(palette(i))
                 for palette in PALETTES for i in range(palette.N)]
TIME, RATE = "µs per frame: median, p05 to p95", "GB/s"
COST = "cost: µs added to a frame"
ANSWER = "µs from a frame's start to its answer"
WITH_COMMAS = "{x:,.10g}"
MAX_DEVICES = 40


class Device(NamedTuple):
    """One GL and CL pair of one file, with the cases of one job."""
    name: str
    job: str
    notes: list[str]  # what a reader must know before quoting its times
    file: str
    cases: list[Record]


class Line(NamedTuple):
    label: str
    cases: list[Record]
    look: Record


Panel = tuple[str, list[Line]]  # a title and the lines under it


def plain(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def size_of(case: Record) -> Size:
    return case["width"], case["height"]


def size_name(size: Size) -> str:
    return f"{size[0]}²" if size[0] == size[1] else SIZE_NAMES.get(size, f"{size[0]}×{size[1]}")


def sizes_in(text: str) -> list[Size]:
    """The sizes of a list, as `glclbench run --size` takes it."""
    named = {name.lower(): size for size, name in SIZE_NAMES.items()}
    sizes = []
    for item in (item.strip() for item in text.lower().split(",")):
        match = re.fullmatch(r"(0*[1-9]\d{0,8})(?:(x|×|\.\.)(0*[1-9]\d{0,8}))?", item)
        first, last = (int(match[1]), int(match[3] or match[1])) if match else (0, 0)
        if item == "all":
            sizes += sizes_in(ALL_SIZES)
        elif item in named:
            sizes.append(named[item])
        elif match and match[2] != "..":
            sizes.append((first, last))
        elif match and first <= last:
            sizes += [(first << i, first << i) for i in range((last // first).bit_length())]
        else:
            raise argparse.ArgumentTypeError(
                f"{item!r} is no size; give 512, 1920x1080, 256..4096, {', '.join(named)} or all")
    return sizes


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


def context_of(case: Record) -> str:
    api = case.get("gl_api", "gl")
    return str(case["gl_context"]) + ("" if api == "gl" else f", {api}")


def device_of(path: str, run: Record, cases: list[Record], axes: Record) -> Device:
    case = max(cases, key=lambda c: c["cl_device"] is not None)
    devices = {(d["api"], d["index"]): d for d in run["devices"]}
    gl, cl = devices["gl", case["gl_device"]], devices.get(("cl", case["cl_device"]))
    name = cl["name"] if cl else gl["name"]
    if cl and (case.get("cross_device") or cl.get("software")):
        name = f"{gl['name']} → {name}"
    notes = [context_of(case)] + [note for note, applies in [
        ("software rendering", gl.get("software")), ("cross-device", case.get("cross_device")),
        ("emulated", run["context"].get("emulated")),
        *((flag, any(flag in (c.get("flags") or []) for c in cases))
          for flag in ("disturbed", "uncalibrated")),
        ("older method: can be off",
         case["mode"] == "throughput" and "throughput_method" not in run["context"])] if applies]
    label = run["context"].get("label") or ""
    job, usual = job_of(case, axes), job_of({}, axes)
    words = [job.pop(axis) for axis in FIRST_AXES[:3]]
    words += [f"{axis} {value}" for axis, value in job.items() if value != usual[axis]]
    return Device(plain(name if label in name else f"{label}: {name}")[:110],
                  plain(", ".join(words)), notes, plain(Path(path).stem),
                  sorted(cases, key=lambda c: c["width"] * c["height"]))


def read(path: str, axes: Record, strategies: Record) -> Record:
    """The file's run. Its catalogue adds to `axes`, by field, and to `strategies`, by name."""
    run = json.loads(Path(path).read_bytes())
    if "$schema" not in run and run["context"]["glclbench_schema"] > 1:
        raise ValueError("written with a newer schema than this script knows")
    axes |= {axis["field"]: axis["default"] for axis in run.get("axes") or []
             if axis.get("role") != "size" and axis["field"] != "strategy"}
    for strategy in run.get("strategies") or []:
        strategies.setdefault(strategy["name"], strategy)
    return run


def devices_of(path: str, run: Record, axes: Record, wanted: dict[str, str],
               options: Any) -> list[Device]:
    """Each device pair, with the file's first measured job that fits `wanted`."""
    strategies, sizes = options.strategy, options.size
    cases = [c for c in run["cases"] if c["status"] == "ok" and not c.get("split")
             and wanted.items() <= job_of(c, axes).items()
             and c["strategy"] in (strategies or [c["strategy"]])
             and size_of(c) in (sizes or [size_of(c)])]
    if not cases:
        asked = ", ".join([*strategies, *map(size_name, sizes),
                           *(f"{a} {v}" for a, v in wanted.items() if v != "0")])
        raise ValueError("no ok case to draw" + (f" of {asked}" if asked else ""))
    if not all(c["median_us"] > 0 and c["frame_bytes"] > 0 and c["width"] * c["height"] > 0
               for c in cases):
        raise ValueError("an ok case has a time or size that is not positive")
    cases = [c for c in cases if job_of(c, axes) == job_of(cases[0], axes)]
    devices = []
    for pair, first in sorted({c["pair"]: c for c in cases}.items()):
        # The baseline runs once for all the pairs of a GL device and context.
        shown = [c for c in cases if c["pair"] == pair or c["cl_device"] is None
                 and (c["gl_device"], context_of(c)) == (first["gl_device"], context_of(first))]
        devices.append(device_of(path, run, shown, axes))
    return devices


def looks_of(strategies: Record, devices: list[Device]) -> dict[str, Record]:
    """Each strategy's line, as the catalogues give it. A spare colour stands in for one that is
    missing, or that another file gave to another strategy."""
    names = dict.fromkeys([*strategies, *(c["strategy"] for one in devices for c in one.cases)])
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


def lines_of(device: Device, looks: dict[str, Record]) -> list[Line]:
    return [Line(plain(strategy), cases, look) for strategy, look in looks.items()
            if (cases := [c for c in device.cases if c["strategy"] == strategy])]


def by_cost(cases: list[Record]) -> bool:
    return all((c["mode"] == "paced" or c["mode"] == "throughput" and c.get("render_time_us"))
               and c.get("cost_us") is not None for c in cases)


def answer_of(case: Record) -> Any:
    return case.get("median_us" if case["mode"] == "paced" else "answer_us")


def rank(line: Line) -> tuple[bool, int, float]:
    """Least for the OpenCL route that is fastest at the largest size."""
    last = line.cases[-1]
    return (last["cl_device"] is None, -last["width"] * last["height"],
            last["cost_us" if by_cost(line.cases) else "median_us"])


def name_among(device: Device, devices: list[Device]) -> str:
    namesakes = [other for other in devices if other.name == device.name]
    notes = device.notes[1:]
    if len(namesakes) > 1:
        notes = [device.file, *notes] if len({d.file for d in namesakes}) > 1 else device.notes
    return plain(device.name + (f" ({', '.join(notes)})" if notes else ""))


def joint_lines(devices: list[Device], looks: dict[str, Record], every_line: bool) -> list[Line]:
    """A colour for each device. Markers and dashes stay the strategies'."""
    lines = []
    for device, colour in zip(devices, SPARE_COLOURS):
        own = lines_of(device, looks)
        lines += [Line(f"{name_among(device, devices)}: {line.label}", line.cases,
                       line.look | {"color": colour})
                  for line in (own if every_line else sorted(own, key=rank)[:1])]
    return lines


def panels_of(devices: list[Device], looks: dict[str, Record], options: Any,
              size: Optional[Size]) -> list[Panel]:
    """Of all sizes, or of that one."""
    if size:
        devices = [device._replace(cases=[c for c in device.cases if size_of(c) == size])
                   for device in devices]
    at = f", at {size_name(size)}" if size else ""
    if not options.together:
        return [(f"{device.name}{at}\n{device.job} ({plain(', '.join(device.notes))})",
                 lines_of(device, looks)) for device in devices if device.cases]
    title = [devices[0].job + at]
    if not options.strategy:
        title += ["each device's best OpenCL route" + ("" if size else " at its largest size")]
    title += [f"not measured: {name_among(d, devices)}" for d in devices if not d.cases]
    return [("\n".join(title), joint_lines(devices, looks, bool(options.strategy)))]


def figures_of(case: Record, label: str) -> list[float]:
    """The figure for the axis with that label, and the two ends of its whisker."""
    if label in (COST, ANSWER):
        return [case["cost_us"] if label == COST else answer_of(case)] * 3
    times = [case.get(key) or case["median_us"] for key in ("median_us", "p05_us", "p95_us")]
    return times if label == TIME else [case["frame_bytes"] / time / 1e3 for time in times]


def labels_of(lines: list[Line]) -> tuple[str, str]:
    cases = [case for line in lines for case in line.cases]
    if not by_cost(cases):
        return TIME, RATE
    return COST, ANSWER if all(map(answer_of, cases)) else TIME


def draw_lines(axes: Any, lines: list[Line], label: str, sizes: list[Size]) -> None:
    lowest = 1.0
    for name, cases, look in lines:
        pixels = [c["width"] * c["height"] for c in cases]
        values, *spread = zip(*(figures_of(c, label) for c in cases))
        axes.plot(pixels, values, **look, markersize=5, linewidth=1.4, label=name)
        axes.vlines(pixels, *spread, color=look["color"], linewidth=1)
        lowest = min(lowest, *values)
    axes.set(xscale="log", xlabel="frame size, by pixels", ylabel=label)
    if lowest > 0:
        axes.set_yscale("log")
        axes.yaxis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
    else:  # a cost can be zero or less
        axes.set_yscale("symlog", linthresh=100, linscale=0.4)
        axes.yaxis.set_major_locator(ticker.SymmetricalLogLocator(None, (1, 2, 5), 100, 10))
        axes.autoscale_view()
    ticks = {width * height: size_name((width, height)) for width, height in sizes}
    axes.set_xticks(list(ticks), list(ticks.values()))
    axes.xaxis.set_minor_locator(ticker.NullLocator())
    axes.yaxis.set_major_formatter(WITH_COMMAS)
    axes.yaxis.set_minor_formatter(ticker.NullFormatter())


def draw_bars(axes: Any, lines: list[Line], label: str) -> None:
    for row, (_, (case, *_), look) in enumerate(lines):
        value, *spread = figures_of(case, label)
        axes.barh(row, value, color=look["color"])
        axes.hlines(row, *spread, color="black", linewidth=1)
        text = f"{value:,.0f}" if abs(value) >= 99.95 else f"{value:.3g}"
        axes.annotate(plain(" ".join([text, *(f"({flag})" for flag in case.get("flags") or [])])),
                      (max(0, value, *spread), row), (4, 0), textcoords="offset points",
                      va="center", fontsize=9)
    axes.margins(x=0.2)
    axes.set_yticks(range(len(lines)), [textwrap.fill(line.label, 50) for line in lines])
    axes.set(ylim=(len(lines) - 0.5, -0.5), xlabel=label)
    axes.xaxis.set_major_formatter(WITH_COMMAS)
    axes.locator_params(axis="x", nbins=6)


def tidy(pair: Any, title: str) -> None:
    for axes in pair:
        axes.tick_params(labelbottom=True, labelsize=9)
        axes.grid(color="#e4e6ea")
        axes.set_axisbelow(True)
        axes.spines[["top", "right"]].set_visible(False)
    pair[0].set_title(title, loc="left", fontsize=11)


def bar_figure(panels: list[Panel]) -> Figure:
    heights = [sum(0.27 + 0.18 * (len(line.label) // 40) for line in lines) for _, lines in panels]
    headings = sum(0.9 + 0.2 * title.count("\n") for title, _ in panels)
    figure = Figure(figsize=(12, sum(heights) + headings + 0.2), layout="constrained")
    grid = figure.subplots(len(panels), 2, squeeze=False, height_ratios=heights)
    for (title, lines), pair in zip(panels, grid):
        for axes, label in zip(pair, labels_of(lines)):
            draw_bars(axes, sorted(lines, key=lambda line: rank(line)[2]), label)
        tidy(pair, title)
        for axes in pair:
            axes.grid(False, axis="y")
        pair[1].tick_params(labelleft=False)
    return figure


def line_figure(panels: list[Panel], sizes: list[Size]) -> Figure:
    # Panels share their axes, but for costs, which may need a scale of another kind each.
    alike = {labels_of(lines) for _, lines in panels} == {(TIME, RATE)}
    longest = max(len(line.label) for _, lines in panels for line in lines)
    tallest = max(4.6, 0.25 * max(len(lines) for _, lines in panels))
    figure = Figure(figsize=(max(12, 10.5 + longest / 12), tallest * len(panels)),
                    layout="constrained")
    grid = figure.subplots(len(panels), 2, sharex=True, sharey="col" if alike else False,
                           squeeze=False, gridspec_kw={"hspace": 0.06})
    for (title, lines), pair in zip(panels, grid):
        for axes, label in zip(pair, labels_of(lines)):
            draw_lines(axes, lines, label, sizes)
        tidy(pair, title)
        pair[1].legend(pair[1].lines, [line.label for line in lines], loc="center left",
                       bbox_to_anchor=(1.01, 0.5), frameon=False, handlelength=3)
    return figure


def draw(devices: list[Device], strategies: Record, options: Any) -> Figure:
    looks = looks_of(strategies, devices)
    sizes = sorted({size_of(case) for device in devices for case in device.cases},
                   key=lambda size: (size[0] * size[1], size))
    if len({width * height for width, height in sizes}) > MOST_SIZES_AS_BARS:
        return line_figure(panels_of(devices, looks, options, None), sizes)
    return bar_figure(
        [panel for size in sizes for panel in panels_of(devices, looks, options, size)])


def options_of(words: list[str]) -> tuple[argparse.ArgumentParser, Any, dict[str, str]]:
    parser = argparse.ArgumentParser(description=__doc__, epilog=(
        "Every other axis of the files is an option too, such as --texture cube."))
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("--out", required=True, metavar="STEM")
    parser.add_argument("--together", action="store_true", help=(
        "all devices in one panel, each with its best OpenCL route or those of --strategy; with "
        "--size 1080p, a sorted bar for each"))
    parser.add_argument("--strategy", metavar="LIST", type=lambda text: text.lower().split(","),
                        default=[], help="only these, such as shared-image,striped")
    parser.add_argument("--size", metavar="LIST", type=sizes_in, default=[],
                        help="only these, as glclbench takes them, such as 1080p,4k or 256..1024")
    own = ["help", "out", "together", "strategy", "size", *FIRST_AXES]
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
    runs, devices = [], []
    try:
        for path in (f"{options.out}.png", f"{options.out}.svg"):
            if Path(path).is_file() and b'"glclbench_schema"' in Path(path).read_bytes().replace(
                    b"\0", b""):  # as UTF-16 and UTF-32 have
                raise ValueError("is a result file, and would be lost; name another output")
        for path in options.files:
            runs.append((path, read(path, axes, strategies)))
        for unknown in sorted(wanted.keys() - job_of({}, axes).keys()):
            parser.error(f"--{unknown} is neither an option nor an axis of these files")
        # A folder's glob may take in the format's JSON Schema.
        for path, run in [(path, run) for path, run in runs if "$schema" not in run] or runs:
            devices += devices_of(path, run, axes, wanted, options)
            if options.together:
                wanted = job_of(devices[0].cases[0], axes)
    except OSError as error:
        parser.exit(2, f"plot.py: {path}: {error.strerror}\n")
    except (json.JSONDecodeError, LookupError, TypeError, RecursionError) as error:
        parser.exit(2, f"plot.py: {path}: not a whole glclbench result file ({error})\n")
    except ValueError as error:
        parser.exit(2, f"plot.py: {path}: {error}\n")
    if len(devices) > MAX_DEVICES:
        parser.exit(2, f"plot.py: {len(devices)} device pairs; a picture holds {MAX_DEVICES}\n")
    for absent in sorted({*options.strategy} - {c["strategy"] for d in devices for c in d.cases}):
        parser.exit(2, f"plot.py: no file has an ok case of {absent} in the job that is drawn\n")
    # A `$` in a label is not mathematics, and a fixed salt makes the SVG the same every time.
    matplotlib.rcParams.update({"text.parse_math": False, "svg.hashsalt": "glclbench"})
    figure = draw(devices, strategies, options)
    try:
        figure.savefig(f"{options.out}.png", dpi=130)
        figure.savefig(f"{options.out}.svg", metadata={"Date": None, "Creator": None})
    except OSError as error:
        parser.exit(1, f"plot.py: cannot write {error.filename or options.out}: {error.strerror}\n")


if __name__ == "__main__":
    main()
