"""What an ARM board has: OpenGL ES, OpenCL's embedded profile, and fences for a queue.
tests/vendors has the routes that need a newer Mesa: GL sharing under ES, and dma-buf."""

import csv
import io

import pytest

from harness import FORMATS, HOST, ROOT, SHARING, TEXTURES, WORKLOADS, machine
from pictures import assert_right_answers, noise, save_pair

ODD = ("--size", "75x19")
RASPBERRY_PI = {"MESA_GL_VERSION_OVERRIDE": "3.1", "MESA_GLES_VERSION_OVERRIDE": "3.1"}
OPTIONAL = ("EXT_buffer_storage", "EXT_color_buffer_float", "EXT_copy_image", "OES_copy_image",
            "EXT_disjoint_timer_query", "EXT_read_format_bgra", "EXT_sRGB_write_control",
            "EXT_texture_norm16", "EXT_texture_view", "OES_texture_view", "NV_image_formats",
            "NV_read_depth", "NV_read_depth_stencil", "EXT_gpu_shader5")
BARE = RASPBERRY_PI | {"MESA_EXTENSION_OVERRIDE": " ".join(f"-GL_{name}" for name in OPTIONAL)}


def refusals(result, *axes):
    assert {case["status"] for case in result.cases} <= {"ok", "unsupported"}, result.stderr
    return {tuple(case[axis] for axis in axes): case["reason"]
            for case in result.cases if case["status"] != "ok"}


def assert_apis_agree(result):
    assert {case["gl_api"] for case in result.ok} == {"gl", "gles"}
    result.assert_one_answer_per_job()


@pytest.mark.sanitize
def test_a_raspberry_pis_versions_get_gles_on_every_clock(bench):
    result = bench.on_cpu(*ODD, "--mode=latency,throughput,paced", "--fps=20", "--direction=all",
                          "--strategy", ",".join((*HOST, "gl-compute")), env=RASPBERRY_PI)
    assert {case["gl_api"] for case in result.cases} == {"gles"}
    assert set(refusals(result, "strategy")) == {("pinned-pbo",)}
    result.assert_one_answer_per_job()
    findings = bench.json("doctor", env=RASPBERRY_PI)
    assert {entry["gl_api"] for entry in findings["gl"] + findings["sharing"]} == {"gles"}


def test_every_format_has_gls_answers(bench):
    result = bench.on_cpu(*ODD, "--api=both", "--format=all", "--strategy=pbo-write,gl-compute")
    assert_apis_agree(result)
    assert set(refusals(result, "gl_api", "format", "strategy")) == {("gles", "rgb8", "pbo-write")}
    assert {case["format"] for case in result.ok if case["gl_api"] == "gles"} == set(FORMATS)


def test_every_kind_of_texture_but_the_rectangle_goes_there_and_back(bench):
    result = bench.on_cpu(*ODD, "--api=gles", "--texture=all", "--direction=round-trip",
                          "--strategy=background-pbo,gl-compute")
    assert {case["texture"] for case in result.ok} == set(TEXTURES) - {"rectangle"}
    assert set(refusals(result, "texture")) == {("rectangle",)}


def test_the_shaders_for_a_gpu_have_opencls_answers(bench):
    result = bench.on_pretend("geforce", *ODD, "--api=gles", "--workload=all",
                              "--format=rgba8,r8,rgba16f", "--strategy=gl-compute,striped")
    assert not refusals(result, "name")
    result.assert_one_answer_per_job()


def test_the_users_images_are_drawn(bench):
    frame, reference = noise(21, 13, 1), noise(21, 13, 2)
    result = bench.on_cpu(*save_pair(bench, frame, reference), "--strategy=readback", env=BARE)
    assert_right_answers(result, frame, reference)


def test_without_extensions_the_plain_routes_run_and_the_others_name_what_they_lack(bench):
    result = bench.on_cpu(*ODD, "--direction=all", "--mode=all", "--strategy",
                          ",".join((*HOST, "gl-compute")), env=BARE)
    lacking = refusals(result, "strategy")
    assert not {("readback",), ("pbo-write",), ("mapped-host",), ("gl-compute",)} & set(lacking)
    assert "GL_EXT_buffer_storage" in lacking["mapped-pbo",]
    assert all("GL_" in reason for reason in lacking.values())
    result.assert_one_answer_per_job()


@pytest.mark.parametrize("axis, runs", [("format", {"rgba8", "r8", "rg8", "rgb10-a2", "depth32f"}),
                                        ("texture", {"2d", "3d", "msaa"})])
def test_without_extensions_a_surface_runs_or_names_what_it_lacks(bench, axis, runs):
    result = bench.on_cpu(*ODD, f"--{axis}=all", "--strategy=gl-compute", env=BARE)
    assert runs <= {case[axis] for case in result.ok}
    for (name,), reason in refusals(result, axis).items():
        assert "lacks GL_" in reason or name == "rectangle"


def test_the_apis_stay_apart_in_every_reader(bench, display):
    result = bench.on_cpu("--size=32", "--api=both", "--context=both", "--strategy=readback",
                          env=display)
    assert len({(case["pair"], case["gl_api"], case["gl_context"]) for case in result.ok}) == 4
    assert "(egl, gles)" in result.stdout
    rows = csv.DictReader(io.StringIO(bench.call("csv", result.path).stdout))
    assert sorted(row["gl_api"] for row in rows) == ["gl", "gl", "gles", "gles"]
    assert "glfw, gles" in bench.call("compare", result.path, result.path).stdout


def test_an_api_that_is_too_old_or_unknown_is_named(bench):
    result = bench.on_cpu("--size=32", "--api=gl", "--strategy=readback", env=RASPBERRY_PI, code=3)
    assert "OpenGL 4.5 is needed" in result.case()["reason"]
    assert "gles" in bench.call("--api=vulkan", code=2).stderr


@pytest.mark.parametrize("job, count", [
    (("--workload=all", "--format=rgba16,rgba32f"), 2 * len(WORKLOADS)),
    (("--kernel", ROOT / "examples" / "blur.cl"), 1)])
def test_the_embedded_profile_needs_no_64_bit_integers(bench, job, count):
    job = ("--size=300x200", "--strategy=readback", *job)
    without = {"POCL_EXTRA_BUILD_FLAGS": "-D__EMBEDDED_PROFILE__=1"}
    embedded = bench.on_cpu(*job, env=without)
    assert len(embedded.ok) == count
    embedded.ok += bench.on_cpu(*job, out="full.json").ok
    embedded.assert_one_answer_per_job()


@pytest.mark.parametrize("way, pace", [("egl-event", "--mode=throughput"),
                                       ("gl-event", "--fps=20")])
def test_a_fence_for_the_queue_is_tried_with_checked_pixels(bench, way, pace):
    log = bench.folder / "log"
    result = bench.emulated("--size=32", "--context=egl", pace, "--strategy", ",".join(SHARING),
                            layer=f"{way},log={log}")
    assert len(result.ok) == len(SHARING)
    assert {case["sync"] for case in result.ok} <= {"fence", way}
    assert log.read_text().splitlines().count(way) > 3 * len(SHARING)


def test_dma_buf_says_what_it_lacks(bench):
    def reason(*options, env):
        result = bench.run("--size=32", "--strategy=dma-buf", *options, env=env, code=3)
        return result.case()["reason"]
    radeon = machine("radeon", "radeon")
    assert "cl_arm_import_memory_dma_buf" in reason("--context=egl", env=radeon)
    importing = machine("iris", "iris", "dma-buf=arm")
    assert "--texture 2d" in reason("--context=egl", "--texture=cube", env=importing)
    assert "same device" in reason("--context=egl", env=machine("geforce", "iris", "dma-buf=arm"))
