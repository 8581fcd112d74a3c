"""What the scripts share, and the check of the portable program."""

import os
import subprocess

import pytest

from harness import ROOT

INTEL, AMD, NVIDIA = "0x8086", "0x1002", "0x10de"


def said_by(command, *arguments, **env):
    script = f'set -euo pipefail; source "$0"; {command}'
    return subprocess.run(["bash", "-c", script, ROOT / "scripts" / "common.sh", *arguments],
                          env={"PATH": os.environ["PATH"]} | env, check=True, encoding="utf-8",
                          capture_output=True).stderr


@pytest.mark.parametrize("gpus, drivers, enabled, named", [
    ([INTEL], [], "", ["intel-opencl-icd"]),
    ([INTEL, AMD], ["libpocl.so.2"], "", ["intel-opencl-icd", "rocm-opencl-icd"]),
    ([INTEL, AMD], ["libigdrcl.so"], "", ["rocm-opencl-icd"]),
    ([AMD], ["libRusticlOpenCL.so.1"], "", ["rocm-opencl-icd"]),
    ([AMD], ["libRusticlOpenCL.so.1"], "radeonsi", []),
    ([AMD, NVIDIA], ["libamdocl64.so"], "", []),
])
def test_a_gpu_without_an_opencl_driver_is_named(tmp_path, gpus, drivers, enabled, named):
    network_card = ("0x020000", INTEL)
    for number, (kind, vendor) in enumerate([network_card, *(("0x030000", gpu) for gpu in gpus)]):
        device = tmp_path / "pci" / f"0000:0{number}:00.0"
        device.mkdir(parents=True)
        (device / "class").write_text(f"{kind}\n")
        (device / "vendor").write_text(f"{vendor}\n")
    for driver in drivers:
        (tmp_path / f"{driver}.icd").write_text(f"{driver}\n")
    lines = said_by('name_missing_cl_drivers "$1/pci" "$1"', tmp_path,
                    RUSTICL_ENABLE=enabled).splitlines()
    assert [line.split("Install ")[1].split(",")[0] for line in lines] == named


def installing(folder, packages, apt_get='echo "apt-get $*"'):
    candidates = {"first": "1.0", "lacking": "(none)", "g++": "4:12"}
    policy = "".join(f"{name}:\n  Installed: (none)\n  Candidate: {version}\n"
                     for name, version in candidates.items())
    doubles = {"sudo": '"$@"', "dpkg-query": "exit 1", "sleep": "", "apt-get": apt_get,
               "apt-cache": f"echo '{policy}'"}
    for name, body in doubles.items():
        (folder / name).write_text(f"#!/bin/sh\n{body}\n")
        (folder / name).chmod(0o755)
    return said_by(f"install_packages {packages}", PATH=f"{folder}:{os.environ['PATH']}")


def test_a_package_that_the_system_lacks_does_not_stop_the_others(tmp_path):
    said = installing(tmp_path, "first lacking unknown g++")
    assert "does not offer: lacking unknown\n" in said
    assert "--no-install-recommends first g++\n" in said


def test_an_installation_waits_for_apts_locks(tmp_path):
    said = installing(tmp_path, "first", f"""echo >>'{tmp_path}/calls'
        [ $(wc -l <'{tmp_path}/calls') -gt 3 ] || {{ echo 'E: Could not get lock'; exit 100; }}
        echo "apt-get $*" """)
    assert said.count("waiting for another program") == 1 and " update\n" in said
    assert "DPkg::Lock::Timeout=900 install" in said


@pytest.mark.parametrize("source, options, fault", [
    ("", [], ""),
    ("", ["-Wl,--no-as-needed", "-lpng"], "it needs the library libpng"),
    ("", ["-Wl,-rpath,$ORIGIN"], "it looks for libraries in $ORIGIN"),
    ("void inflate() {}", ["-rdynamic"], "it exports inflate"),
    ("int arc4random(); int f() { return arc4random(); }", [],
     "it needs GLIBC_2.36, and the limit is 2.34: arc4random")])
def test_the_tarballs_check_names_what_is_not_portable(tmp_path, source, options, fault):
    subprocess.run(["gcc", "-x", "c", "-", *options], input=f"{source} int main() {{}}".encode(),
                   cwd=tmp_path, check=True)
    done = subprocess.run([ROOT / "scripts" / "check-portable", tmp_path / "a.out"],
                          capture_output=True, encoding="utf-8")
    assert done.returncode == bool(fault) and fault in done.stderr, done.stderr
