"""What a route costs beside an application's rendering: --render-time, --render and cost_us."""

import statistics

import pytest

from harness import STRATEGIES
from pictures import assert_right_answers, noise, save_pair

TWO_ROUTES = ("--size", 32, "--strategy", "shared-image,readback")


@pytest.mark.sanitize
def test_a_render_time_selects_throughput_for_every_route(bench):
    result = bench.on_best("--size", 32, "--render-time", "1ms")
    assert set(result.statuses()) == set(STRATEGIES)
    result.assert_one_answer_per_job()
    for case in result.ok:
        assert (case["mode"], case["depth"], case["render_time_us"]) == ("throughput", 3, 1000)
        assert isinstance(case["cost_us"], (int, float))


def test_latency_has_no_cost(bench):
    result = bench.on_best(*TWO_ROUTES, "--mode", "all", "--benchmark_repetitions=3")
    for case in result.ok:
        assert case["render_time_us"] is None and case["render"] == "compute"
        if case["mode"] == "latency":
            assert case["cost_us"] is None
        else:
            assert len(case["repetition_costs_us"]) == 3
            assert case["cost_us"] == pytest.approx(statistics.median(case["repetition_costs_us"]),
                                                    abs=0.01)


def test_the_load_is_really_rendered(bench):
    """Without it such a frame takes microseconds. A change in the machine's load spoils the
    calibration, so a run that says that it missed may try again."""
    for _ in range(8):
        case = bench.emulated("--size", 32, "--strategy", "readback", "--render-time", "20ms",
                              "--benchmark_min_time=5x").case()
        calibrated = 18_000 <= case["render_us"] <= 22_000
        assert calibrated != ("uncalibrated" in (case["flags"] or []))
        if 15_000 < case["render_us"] < 25_000 and case["median_us"] > 15_000:
            return
    pytest.fail(f"no run rendered for 20 ms; the last was {case}")


def test_a_slow_route_has_a_cost_and_ranks_by_it(bench):
    result = bench.emulated(*TWO_ROUTES, "--render-time", "1ms", fault="slow,us=50000")
    slow = result.case(strategy="readback")
    assert slow["median_us"] > 50_000
    assert slow["cost_us"] == pytest.approx(slow["median_us"] - slow["render_us"], abs=0.1)
    ranking = result.stdout[result.stdout.index("  strategy"):]
    assert ranking.index("  shared-image") < ranking.index("  readback")
    assert "cost" in result.stdout


def test_drawn_frames_are_other_frames(bench):
    result = bench.on_best("--size", "70x50", "--render", "compute,draw", "--mode", "all",
                           "--strategy", "shared-image,shared-buffer,mapped-pbo,gl-compute")
    result.assert_one_answer_per_job()
    assert all(("draw" in case["name"]) == (case["render"] == "draw") for case in result.cases)
    assert len({str(case["answer"]) for case in result.ok}) == 2


def test_every_format_can_be_drawn(bench):
    bench.on_best("--size", "70x50", "--render", "draw", "--format", "all", "--strategy",
                  "readback")


def test_the_users_images_are_drawn_as_they_are(bench):
    frame, reference = noise(37, 21, 1), noise(37, 21, 2)
    result = bench.on_best(*save_pair(bench, frame, reference), "--render", "draw", "--strategy",
                           "shared-image,readback")
    assert_right_answers(result, frame, reference)


def test_the_app_preset(bench):
    result = bench.emulated("--preset", "app", "--strategy", "shared-image")
    wanted = {"workload": "abs-diff", "format": "rgba8", "width": 1280, "height": 720, "depth": 3,
              "render": "draw", "mode": "throughput", "render_time_us": 4000, "status": "ok"}
    assert sorted(case["direction"] for case in result.cases) == ["round-trip", "to-cl"]
    assert all(wanted.items() <= case.items() for case in result.cases)


def test_a_run_ends_with_the_preset_for_each_application(bench):
    text = " ".join(bench.emulated(*TWO_ROUTES).stdout.split())
    assert [text.count(f"--preset {name}") for name in ("default", "app", "vsync")] == [1, 1, 1]


def test_a_budget_judges_the_answer_and_not_only_the_frame_rate(bench):
    """Six frames are in flight, so each answer takes six frames' time."""
    result = bench.emulated("--size", 64, "--strategy", "background-pbo", "--render-time", "1ms",
                            "--depth", 6, "--benchmark_min_time=4x",
                            fault="slow,us=20000,min-bytes=16384")
    case = result.case()
    assert case["answer_p95_us"] >= case["answer_us"] > 2 * case["p95_us"]

    def verdict(budget_us):
        text = bench.call("show", result.path, "--budget", f"{budget_us:.0f}us").stdout
        return " ".join(text[text.index("Budget of"):].split())

    assert "nothing fits" in verdict(1.5 * case["p95_us"])
    assert "nothing fits" not in verdict(1.5 * case["answer_p95_us"])


def test_the_background_thread_counts_as_cpu_time(bench):
    """Each upload takes 10 ms of CPU time, whichever thread makes it, and the rest of such a frame
    next to none. The few frames in flight as the clock starts may count or not."""
    result = bench.emulated("--size", 64, "--strategy", "background-pbo,readback", "--mode", "all",
                            "--benchmark_min_time=8x", fault="spin,us=10000,min-bytes=16384")
    assert [case["cpu_us"] for case in result.cases] == pytest.approx([10_000] * 4, rel=0.25)
