"""Machines with two GPUs, ROCm's habits, and drivers that are missing or too old."""

import pytest

from harness import machine

SMALL = ("--context", "egl", "--size", 16)


def pairs_in(listing):
    """The PCI address of each GL device that is a GPU, with those of its CL devices."""
    addresses = [cl["pci_address"] for cl in listing["cl"]]
    return [(gl["pci_address"], [addresses[i] for i in gl["same_hardware_as_cl"]])
            for gl in listing["gl"] if not gl["software"]]


@pytest.mark.parametrize("gl, cl, expected", [
    ("apu+radeon", "apu+radeon", [("0000:03:00.0", ["03:00.0"]), ("0000:0a:00.0", ["0a:00.0"])]),
    ("radeon+apu", "apu+radeon", [("0000:03:00.0", ["03:00.0"]), ("0000:0a:00.0", ["0a:00.0"])]),
    ("radeon+iris", "iris", [("0000:00:02.0", ["0000:00:02.0"]), ("0000:03:00.0", [])]),
    ("iris+radeon", "iris+radeon",
     [("0000:03:00.0", ["03:00.0"]), ("0000:00:02.0", ["0000:00:02.0"])]),
])
def test_pairs_are_found_by_address_and_the_best_comes_first(bench, gl, cl, expected):
    assert pairs_in(bench.json("devices", env=machine(gl, cl))) == expected


def test_a_run_takes_the_complete_pair_and_names_the_missing_driver(bench):
    result = bench.run(*SMALL, "--strategy", "shared-image", env=machine("geforce+iris", "iris"))
    assert result.case()["status"] == "ok" and not result.case()["cross_device"]
    assert all("Intel" in device["name"] for device in result.data["devices"])
    assert "nvidia-opencl-icd" in " ".join(result.context["warnings"])


def test_rocm_is_chosen_by_its_product_name_and_gl_follows(bench):
    env = machine("apu+radeon", "apu+radeon")
    apu = bench.json("devices", env=env)["cl"][1]
    case = bench.run(*SMALL, "--strategy", "readback", "--cl", apu["board"], env=env).case()
    assert (apu["name"], case["gl_device"], case["cl_device"]) == ("gfx1036", 1, 1)


def test_sharing_across_devices_is_refused_where_it_would_crash(bench):
    env = machine("geforce+iris", "iris")
    result = bench.run(*SMALL, "--gl", "nvidia", "--strategy", "shared-image,readback", env=env)
    assert result.statuses() == {"shared-image": "unsupported", "readback": "ok"}
    across = [pair for pair in bench.json("doctor", env=env)["sharing"] if pair["gl_device"] == 1]
    assert across and all(pair["formats"]["rgba8"]["result"] == "refused" for pair in across)


def test_an_old_gl_is_listed_with_its_version(bench, display):
    old = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLES_VERSION_OVERRIDE": "3.0"}
    for env in (old, old | display):
        (listed,) = [device for device in bench.json("devices", env=env)["gl_too_old"]
                     if "llvmpipe" in device["name"]]
        assert listed["driver"].startswith("3.3")
    assert "too old: OpenGL 4.5 or OpenGL ES 3.1" in bench.call("devices", env=old).stdout


def test_an_unwritable_home_is_not_a_missing_driver(bench):
    file = bench.folder / "file"  # no folder can be made in it, even by root
    file.touch()
    env = {"HOME": file / "home", "XDG_CACHE_HOME": file / "cache",
           "OCL_ICD_VENDORS": "/etc/OpenCL/vendors/pocl.icd"}
    hints = " ".join(bench.json("devices", env=env)["hints"])
    reason = bench.run("--gl", "llvmpipe", "--size", 16, "--strategy", "readback,gl-compute",
                       env=env).case(strategy="readback")["reason"]
    for text in (hints, reason):
        assert "POCL_CACHE_DIR" in text and "pocl-opencl-icd" not in text
