"""`glclbench doctor`: what it finds, and what it explains."""

import pytest

from harness import layered

POCL_ONLY = {"OCL_ICD_VENDORS": "/etc/OpenCL/vendors/pocl.icd"}
# What the layer shares, as NVIDIA's driver does.
COLOURS = ("rgba8", "rgb8", "r8", "srgb8-alpha8", "rgba16", "rgba16f", "rgba32f", "bgra8", "rg8",
           "r16", "r32f", "rgb10-a2")
DEPTHS = ("depth32f", "depth24-stencil8")
SHARED = dict.fromkeys(COLOURS, "works") | dict.fromkeys(DEPTHS, "refused")


def examine(bench, env):
    """The findings, and those of sharing between llvmpipe and PoCL for each kind of context."""
    findings = bench.json("doctor", env=POCL_ONLY | env)
    return findings, {pair["gl_context"]: pair for pair in findings["sharing"]
                      if findings["gl"][pair["gl_device"]]["software"]}


def results_of(findings):
    return {name: finding["result"] for name, finding in findings.items()}


@pytest.mark.sanitize
def test_working_sharing_comes_with_its_context_properties(bench):
    findings, sharing = examine(bench, layered())
    assert findings["cl"][0]["plain_check"]["result"] == "works" and findings["cl_loader"]
    for context, key in (("egl", "CL_EGL_DISPLAY_KHR"), ("glfw", "CL_GLX_DISPLAY_KHR")):
        pair = sharing[context]
        assert pair["listed"] and pair["works"] and pair["gl_context_info"]
        assert results_of(pair["formats"]) == SHARED
        assert key in " ".join(pair["properties"])
        assert results_of(pair["writing"]) == SHARED and pair["buffer"]["result"] == "works"
        assert pair["routes"]["external-memory"]["result"] == "refused"
    textures = {kind: results_of(formats) for kind, formats in sharing["egl"]["textures"].items()}
    for kind in ("2d", "array", "cube", "rectangle", "mip"):
        assert textures[kind] == SHARED, kind
    assert textures["3d"] == SHARED | dict.fromkeys(DEPTHS, "no such texture")
    assert textures["renderbuffer"]["rgba8"] == "works"
    assert set(textures["msaa"].values()) == {"refused"}


def test_the_wrong_layer_and_a_lost_write_are_seen(bench):
    _, sharing = examine(bench, layered(fault="wrong-part,format=r8"))
    array = sharing["egl"]["textures"]["array"]
    assert results_of(array) == SHARED | {"r8": "wrong pixels"}
    assert "layer 0" in array["r8"]["detail"]
    _, sharing = examine(bench, layered(fault="drop-release"))
    assert sharing["egl"]["works"]
    assert sharing["egl"]["writing"]["rgba8"]["result"] == "wrong pixels"


def test_no_sharing_is_told_from_broken_opencl(bench):
    findings, sharing = examine(bench, {})
    assert findings["cl"][0]["plain_check"]["result"] == "works"
    assert not sharing["egl"]["listed"] and not sharing["egl"]["works"]
    assert results_of(sharing["egl"]["formats"]) == dict.fromkeys(SHARED, "refused")
    assert "Use mapped-pbo, which works here" in sharing["egl"]["formats"]["rgba8"]["detail"]
    findings, _ = examine(bench, layered(fault="broken-kernel"))
    assert findings["cl"][0]["plain_check"]["result"] == "wrong sums"


@pytest.mark.parametrize("layer, fault, result, words", [
    ("no-rgb8", "", "refused",
     "clCreateFromGLTexture gave CL_INVALID_IMAGE_FORMAT_DESCRIPTOR (-39). The driver"),
    pytest.param("", "swapped,format=rgb8", "wrong pixels", "swapped channels",
                 marks=pytest.mark.sanitize),
    ("", "crash,format=rgb8", "crashed", "SIGSEGV"),
    ("", "hang,format=rgb8", "hung", "no progress"),
])
def test_one_bad_format_is_singled_out(bench, layer, fault, result, words):
    _, sharing = examine(bench, layered(layer, fault))
    assert results_of(sharing["egl"]["formats"]) == SHARED | {"rgb8": result}
    assert words in sharing["egl"]["formats"]["rgb8"]["detail"]


def test_sharing_is_tried_under_each_context_even_if_unlisted(bench):
    _, sharing = examine(bench, layered("glx-only,unlisted"))
    assert sharing["glfw"]["works"] and not sharing["glfw"]["listed"]
    assert not sharing["egl"]["works"] and "-59" in sharing["egl"]["gl_context_info"]


@pytest.mark.sanitize
def test_the_text_is_fit_for_a_bug_report(bench):
    text = bench.call("doctor", env=layered("no-rgb8")).stdout
    assert all(word in text for word in (*SHARED, "clGetGLContextInfoKHR", "-39", "no display",
                                         "RUSTICL_ENABLE", "CL_GL_CONTEXT_KHR", "software"))
    assert "\x1b" not in text and str(bench.folder) not in text
    assert max(map(len, text.splitlines())) <= 100


def test_hints_name_what_is_missing(bench, no_opencl, no_gl):
    hints = " ".join(bench.json("doctor", env=no_opencl | no_gl)["hints"])
    assert all(word in hints for word in ("vendor file", "pocl-opencl-icd", "libegl-mesa0", "xvfb"))


@pytest.mark.sanitize
@pytest.mark.parametrize("code, name, cause", [
    (-34, "CL_INVALID_CONTEXT", "properties"),
    (-38, "CL_INVALID_MEM_OBJECT", "pointer"),
    (-38, "CL_INVALID_MEM_OBJECT", "image2d_array_t"),
    (-4, "CL_MEM_OBJECT_ALLOCATION_FAILURE", "example pinned-pbo"),
    (-6, "CL_OUT_OF_HOST_MEMORY", "CL_MEM_USE_HOST_PTR"),
    (-30, "CL_INVALID_VALUE", "multisample"),
    (-62, "CL_INVALID_MIP_LEVEL", "GL_TEXTURE_BASE_LEVEL"),
    (-64, "CL_INVALID_PROPERTY", "dma-buf"),
    (-39, "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR", "format"),
    (-59, "CL_INVALID_OPERATION", "acquire"),
    (-60, "CL_INVALID_GL_OBJECT", "incomplete"),
    (-1000, "CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR", "GPU"),
    (-1001, "CL_PLATFORM_NOT_FOUND_KHR", "driver"),
])
def test_explain_by_number_or_name(bench, code, name, cause):
    text = bench.call("doctor", "--explain", code).stdout
    assert text == bench.call("doctor", "--explain", name.lower()).stdout
    assert f"{name} ({code})" in text and cause in text and "Next step" in text
    assert bench.json("doctor", "--explain", name)["code"] == code


@pytest.mark.parametrize("line, code", [
    ("main.cpp:60: clCreateContext failed with error -1000.", -1000),
    ("-59 from clCreateContext", -59),
    ("pyopencl._cl.LogicError: clCreateFromGLTexture failed: INVALID_GL_OBJECT", -60),
    ("2026-12-30 [opencl-3] Assertion `status == CL_SUCCESS' failed (err=-34) at line 5", -34),
    ("exit code -1: CL_EGL_RESOURCE_NOT_ACQUIRED_KHR", -1092),
    ("1093", -1093),
])
def test_explain_a_pasted_line(bench, line, code):
    assert bench.json("doctor", "--explain", line)["code"] == code


@pytest.mark.parametrize("line", ["segfault", "Segmentation fault (core dumped)",
                                  "a.out crashed: SIGSEGV, exit 139"])
def test_explain_a_segfault(bench, line):
    assert "A crash in a call" in bench.call("doctor", "--explain", line).stdout


def test_a_line_without_an_error_is_refused_as_text(bench):
    said = bench.call("doctor", "--explain", "line 60 of 2026-12-30 \x1b[2J", code=2).stderr
    assert "is no OpenCL error" in said and "\x1b" not in said


def test_explain_a_crash_and_refuse_the_unknown(bench):
    assert "release" in bench.call("doctor", "--explain", "crash").stdout
    black = bench.json("doctor", "--explain", "Black")
    assert "glFinish" in black["next_step"]
    assert "clEnqueueAcquireGLObjects" in bench.call("example", black["example"]).stdout
    assert "banana" in bench.call("doctor", "--explain", "banana", code=2).stderr
    assert "CL_INVALID_CONTEXT?" in bench.call("doctor", "--explain=invalid_contxt", code=2).stderr


@pytest.mark.parametrize("fault", ["crash-release", "crash-exit"])
def test_a_crash_in_a_release_is_told_from_a_failed_check(bench, fault):
    findings, sharing = examine(bench, layered(fault=fault))
    assert findings["cl"][0]["plain_check"]["result"] == "works"
    assert results_of(sharing["egl"]["formats"]) == SHARED
    assert sharing["egl"]["properties"]
    assert "--explain crash" in sharing["egl"]["formats"]["rgba8"]["detail"]
