"""`glclbench doctor`: what it finds, and what it explains."""

import pytest

from harness import FORMATS, layered

POCL_ONLY = {"OCL_ICD_VENDORS": "/etc/OpenCL/vendors/pocl.icd"}


def examine(bench, env):
    """The findings, and those of sharing between llvmpipe and PoCL for each kind of context."""
    findings = bench.json("doctor", env=POCL_ONLY | env)
    return findings, {pair["gl_context"]: pair for pair in findings["sharing"]
                      if findings["gl"][pair["gl_device"]]["software"]}


def results_of(pair):
    return {name: finding["result"] for name, finding in pair["formats"].items()}


@pytest.mark.sanitize
def test_working_sharing_comes_with_its_context_properties(bench):
    findings, sharing = examine(bench, layered())
    assert findings["cl"][0]["plain_check"]["result"] == "works" and findings["cl_loader"]
    for context, key in (("egl", "CL_EGL_DISPLAY_KHR"), ("glfw", "CL_GLX_DISPLAY_KHR")):
        pair = sharing[context]
        assert pair["listed"] and pair["works"] and pair["gl_context_info"]
        assert results_of(pair) == dict.fromkeys(FORMATS, "works")
        assert key in " ".join(pair["properties"])


def test_no_sharing_is_told_from_broken_opencl(bench):
    findings, sharing = examine(bench, {})
    assert findings["cl"][0]["plain_check"]["result"] == "works"
    assert not sharing["egl"]["listed"] and not sharing["egl"]["works"]
    assert results_of(sharing["egl"]) == dict.fromkeys(FORMATS, "refused")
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
    assert results_of(sharing["egl"]) == dict.fromkeys(FORMATS, "works") | {"rgb8": result}
    assert words in sharing["egl"]["formats"]["rgb8"]["detail"]


def test_sharing_is_tried_under_each_context_even_if_unlisted(bench):
    _, sharing = examine(bench, layered("glx-only,unlisted"))
    assert sharing["glfw"]["works"] and not sharing["glfw"]["listed"]
    assert not sharing["egl"]["works"] and "-59" in sharing["egl"]["gl_context_info"]


@pytest.mark.sanitize
def test_the_text_is_fit_for_a_bug_report(bench):
    text = bench.call("doctor", env=layered("no-rgb8")).stdout
    assert all(word in text for word in (*FORMATS, "clGetGLContextInfoKHR", "-39", "no display",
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


def test_explain_a_crash_and_refuse_the_unknown(bench):
    assert "release" in bench.call("doctor", "--explain", "crash").stdout
    assert "banana" in bench.call("doctor", "--explain", "banana", code=2).stderr
    assert "CL_INVALID_CONTEXT?" in bench.call("doctor", "--explain=invalid_contxt", code=2).stderr


@pytest.mark.parametrize("fault", ["crash-release", "crash-exit"])
def test_a_crash_in_a_release_is_told_from_a_failed_check(bench, fault):
    findings, sharing = examine(bench, layered(fault=fault))
    assert findings["cl"][0]["plain_check"]["result"] == "works"
    assert results_of(sharing["egl"]) == dict.fromkeys(FORMATS, "works")
    assert sharing["egl"]["properties"]
    assert "--explain crash" in sharing["egl"]["formats"][FORMATS[-1]]["detail"]
