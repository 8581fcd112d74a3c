"""scripts/fleet, on the cluster of conftest.py."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("GLCLBENCH", ROOT / "build" / "glclbench")).resolve()
STAND_IN = Path(__file__).with_name("stand_in.py")


def fleet(*arguments, program=STAND_IN, cwd=None):
    env = os.environ | {"GLCLBENCH": str(program), "REAL_GLCLBENCH": str(BINARY)}
    return subprocess.run([ROOT / "scripts" / "fleet", *arguments], env=env, cwd=cwd,
                          capture_output=True, encoding="utf-8", timeout=600)


def slurm(*command):
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def test_a_node_runs_the_real_benchmark(tmp_path):
    done = fleet("--wait", "--nodes", "gpu2", "out", "--", "--preset", "quick", "--size", "64",
                 "--strategy", "readback", program=BINARY, cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    run = json.loads((tmp_path / "out" / "gpu2.json").read_bytes())
    assert run["context"]["label"] == "gpu2"
    assert {(case["strategy"], case["status"]) for case in run["cases"]} == {("readback", "ok")}
    assert "readback" in done.stdout


def test_the_slow_twin_is_named_whatever_becomes_of_the_others(tmp_path):
    folder = tmp_path / "a night's $run 100%j"
    slurm("scontrol", "update", "NodeName=gpu7", "State=drain", "Reason=repair")
    done = fleet("--wait", folder, "--", "--filter", "a b|$(c)")
    assert done.returncode == 1, done.stderr
    # The cluster takes four tasks in an array.
    assert re.search(r"job \d+,\d+ measures 6 nodes", done.stderr), done.stderr
    assert done.stdout == (folder / "ranking.txt").read_text(encoding="utf-8")
    assert done.stdout.split("\n\n")[0].splitlines() == [
        "gpu1 failed with exit 137; see gpu1.log.",
        "gpu6 failed with exit 1; see gpu6.log.",
        "gpu6.json cannot be read, and is left out; see gpu6.log.",
        "gpu7 did not run: it was down, never became free, or cannot see this folder."]
    assert {path.stem for path in folder.glob("*.json")} == {f"gpu{n}" for n in range(2, 7)}
    assert "arguments: ['--filter', 'a b|$(c)']" in (folder / "gpu2.log").read_text()
    assert re.findall(r"(\w+) is slow among its twins", done.stdout) == ["gpu3"]


def test_a_node_that_hangs_or_never_becomes_free_does_not_hold_up_the_ranking(tmp_path):
    busy = slurm("sbatch", "--parsable", "--partition=first", "--nodelist=gpu3",
                 "--output=/dev/null", "--wrap=sleep 600").strip()
    try:
        done = fleet("--wait", "--nodes=gpu[2-4]", "--time", "1", "--deadline", "now+90", tmp_path,
                     "--", "--hang=gpu4")
    finally:
        slurm("scancel", busy)
    assert done.stdout.startswith("gpu3 did not run"), done.stderr
    assert "gpu4 failed with exit 143" in done.stdout
    assert "its time was up" in (tmp_path / "gpu4.log").read_text()
    assert "fastest OpenCL route" in " ".join(done.stdout.split())


@pytest.mark.parametrize("arguments, cause", [
    (["--partition", "cpu", "new"], "lists no node with a GPU"),
    (["--size", "64", "new"], "options go after --"),
    (["new", "--time"], "--time needs a value"),
    (["new", "newer"], "two folders"),
    (["."], "is not empty"),
    ([], "name a folder"),
])
def test_a_mistake_is_named_and_submits_nothing(tmp_path, arguments, cause):
    (tmp_path / "gpu1.json").write_text("an earlier result")
    done = fleet(*arguments, cwd=tmp_path)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["gpu1.json"]
    assert "glclbench" not in slurm("squeue", "--states=pending", "--format=%j")
