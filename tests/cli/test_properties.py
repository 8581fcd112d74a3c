"""Seeded choices of size, format, texture, workload and strategy, and sets that cover them."""

import random

import numpy as np
import pytest

from harness import FORMATS, RUSTICL, STRATEGIES, TEXTURES, WORKLOADS
from pictures import assert_right_answers, noise, save_pair

# On both sides of a tile, a vector load and a work-group.
SIDES = (1, 2, 3, 5, 15, 16, 17, 31, 33, 63, 64, 65, 127, 130, 257)


@pytest.mark.parametrize("seed", [
    pytest.param(seed, marks=[pytest.mark.sanitize] if seed < 3 else []) for seed in range(21)])
def test_any_job_gives_the_answer_of_numpy(bench, seed):
    chance = random.Random(seed)
    texture_format, workload = FORMATS[seed % len(FORMATS)], WORKLOADS[seed % len(WORKLOADS)]
    texture = TEXTURES[seed % len(TEXTURES)]
    if texture == "3d" and texture_format.startswith("depth"):
        texture = "array"
    width, height = chance.choice(SIDES), chance.choice(SIDES)
    dtype = np.uint8 if "8" in texture_format else np.uint16
    reference = noise(width, height, seed, dtype)
    altered = noise(width, height, seed + 100) < chance.choice((2, 40, 256))
    frame = np.where(altered, noise(width, height, seed + 200, dtype), reference)
    threshold = chance.random() * (0.5 if texture_format.endswith("f") else 100)
    result = bench.on_best(
        *save_pair(bench, frame, reference), "--format", texture_format, "--workload", workload,
        "--strategy", ",".join(chance.sample(STRATEGIES, 6)), "--mode", "all", "--texture", texture,
        "--render", chance.choice(("compute", "draw")),
        "--direction", "round-trip" if workload == "abs-diff" else "to-cl",
        "--depth", chance.choice((1, 2, 3, 5)), "--threshold", f"{threshold:.3f}", "--seed", seed)
    assert_right_answers(result, frame, reference)


def test_every_route_takes_every_format(bench):
    result = bench.on_best("--size", "67x35", "--format", "all")
    assert len(result.cases) == len(STRATEGIES) * len(FORMATS)
    result.assert_one_answer_per_job()


def test_every_workload_takes_every_format_as_image_buffer_and_in_gl(bench):
    result = bench.on_best("--size", "67x35", "--format", "all", "--workload", "all", "--strategy",
                           "shared-image,shared-buffer,gl-compute")
    assert len(result.cases) == 3 * len(FORMATS) * len(WORKLOADS)
    result.assert_one_answer_per_job()


def test_the_kernels_for_gpus_agree_with_the_shaders(bench):
    """rusticl gets the kernels' shape for GPUs, and has no doubles."""
    result = bench.emulated("--size", "131x35", "--format", "rgba8,rgb8,rgba16f,rgb10-a2,r32f",
                            "--workload", "all",
                            "--strategy", "readback,shared-image,gl-compute",
                            cl="rusticl", env=RUSTICL)
    result.assert_measured()
    result.assert_one_answer_per_job()


def test_the_seed_decides_the_frames(bench):
    answers = [bench.on_best("--size", 32, "--strategy", "gl-compute", "--seed", seed)
               .case()["answer"] for seed in (5, 5, 6)]
    assert answers[0] == answers[1] != answers[2]
