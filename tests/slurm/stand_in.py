#!/usr/bin/python3
"""Stands in for glclbench's measuring, on nodes with a fate each. The readers are the real ones."""

import json
import os
import signal
import sys
from pathlib import Path

SLOWNESS = {"gpu2": 1.01, "gpu3": 1.5, "gpu4": 0.99, "gpu5": 1}

if sys.argv[1] in ("show", "compare"):
    os.execv(os.environ["REAL_GLCLBENCH"], sys.argv)

node, out = (sys.argv[sys.argv.index(option) + 1] for option in ("--label", "--out"))
print("arguments:", sys.argv[1:-4], flush=True)
if node == "gpu1":
    os.kill(os.getpid(), signal.SIGKILL)
if f"--hang={node}" in sys.argv:
    signal.pause()
if node == "gpu6":
    Path(out).write_text('{"context": {"glclbench_sch')
    sys.exit(1)

run = json.loads((Path(__file__).parents[2] / "results/checks/h100-first.json").read_bytes())
run["context"]["label"] = node
for device in run["devices"]:
    device["uuid"] = device["uuid"][:-1] + node[-1]
for case in run["cases"]:
    if case["status"] == "ok":
        case["median_us"] *= SLOWNESS[node]
        case["repetition_medians_us"] = [
            time * SLOWNESS[node] for time in case["repetition_medians_us"]]
Path(out).write_text(json.dumps(run))
