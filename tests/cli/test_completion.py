"""Completion in bash and zsh, laid out as it is installed."""

import shutil
import subprocess

import pytest

from harness import BINARY, ROOT, STRATEGIES
from packages import require

PLACES = {"candidates": "glclbench", "glclbench": "bash-completion/completions",
          "_glclbench": "zsh/site-functions"}
BASH = """source "$0/bash-completion/completions/glclbench"
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _glclbench "$1" "${*: -1}"
    echo "${COMPREPLY[@]}" """
# Outside zsh's line editor, two functions stand in for its own.
ZSH = """fpath=($0/zsh/site-functions) words=("$@") CURRENT=$#
    compadd() { shift; print -r -- ${(M)@:#$words[-1]*} }
    _files() { }
    autoload _glclbench
    _glclbench"""


@pytest.fixture(params=[("bash", BASH), ("zsh", ZSH)], ids=["bash", "zsh"])
def offers(request, tmp_path):
    shell, script = request.param
    if shell == "zsh":
        require("zsh")
    for name, place in PLACES.items():
        (tmp_path / place).mkdir(parents=True)
        shutil.copy(ROOT / "scripts" / "completion" / name, tmp_path / place)
    command = [shell, "-c", script, tmp_path, BINARY]
    return lambda line: set(subprocess.run([*command, *line.split(" ")], capture_output=True,
                                           text=True).stdout.split())


def test_commands_and_their_own_options(offers):
    assert offers("d") == {"devices", "doctor"}
    assert offers("--pre") == offers("run --size 64 --pre") == {"--preset"}
    assert offers("compare --fa") == {"--fail-slower"} and offers("doctor --fa") == set()
    assert offers("example ex") == {"external-buffer", "external-memory"}


def test_the_values_of_an_option(offers):
    assert offers("--strategy ") == set(STRATEGIES)
    assert offers("--mode ") == {"latency", "throughput", "paced"}
    assert offers("--preset v") == {"vsync"}
    assert offers("--size 1080p,4") == {"1080p,4k"}


def test_a_file_is_left_to_the_shell(offers):
    assert offers("--input ") == offers("show ") == set()
