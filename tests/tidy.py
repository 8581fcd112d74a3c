"""Runs clang-tidy on the sources of a build folder.

Usage: tests/tidy.py BUILD_FOLDER SOURCE_REGEX [COMPILER_OPTION...]

Most of clang-tidy's time goes into the libraries' headers, so it reads each target's sources as
one. Two of them may have the same private name: a source that does not compile beside the others
is then read alone.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# To clang-tidy all sources but one are headers. This takes them in, and leaves out generated ones.
OURS = (re.sub(r"[^\w/ -]", r"\\\g<0>", str(ROOT))
        + "/(platform|gpu|kernels|strategies|bench|tests)/")
COMPILE_ERROR = re.compile(r"^(?:(.+):\d+:\d+: )?error: .*\[clang-diagnostic-error\]$",
                           re.MULTILINE)

Commands = dict[str, list[str]]  # the compiler's options, by source


def targets(folder: Path, wanted: str) -> list[Commands]:
    found: dict[str, Commands] = {}
    for entry in json.loads((folder / "compile_commands.json").read_text(encoding="utf-8")):
        source = entry["file"]
        if not source.endswith(".cpp") or not re.search(wanted, os.path.relpath(source, ROOT)):
            continue
        *options, _, output, _, _ = shlex.split(entry["command"])[1:]  # -o OUTPUT -c SOURCE
        if "-Winvalid-pch" in options:  # GCC's precompiled header follows
            del options[options.index("-Winvalid-pch"):]
        if not any(source in commands for commands in found.values()):
            found.setdefault(output.split(".dir/")[0], {})[source] = options
    return list(found.values())


def findings(commands: Commands, extra: list[str]) -> str:
    *others, last = commands
    options = [*commands[last], *extra, "-fno-caret-diagnostics"]
    for source in others:
        options += [option for option in commands[source]
                    if option.startswith(("-D", "-I")) and option not in options]
        options += ["-include", source]
    done = subprocess.run(["clang-tidy-14", "--quiet", f"--config-file={ROOT}/.clang-tidy",
                           f"--header-filter=^{OURS}", last, "--", *options], check=False,
                          encoding="utf-8", stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode == 0:
        return ""
    blamed = set(COMPILE_ERROR.findall(done.stdout))
    if not blamed or not others:
        return done.stdout or f"clang-tidy failed on {last}\n"
    apart = sorted(blamed & commands.keys() or commands)
    rest = {source: commands[source] for source in commands if source not in apart}
    parts = [{source: commands[source]} for source in apart] + ([rest] if rest else [])
    return "".join(findings(part, extra) for part in parts)


def main(folder: str, wanted: str, *extra: str) -> int:
    # The longest come first, so that the cores end together.
    groups = sorted(targets(Path(folder), wanted), key=len, reverse=True)
    if not groups:
        sys.exit(f"no source of {folder} matches {wanted}")
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        text = "".join(pool.map(lambda group: findings(group, list(extra)), groups))
    print(text, end="")
    return 1 if text else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
