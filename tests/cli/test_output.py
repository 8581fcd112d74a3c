"""Where the results go, what they hold, and what happens when they cannot be written."""

import getpass
import hashlib
import os
import re
import resource
import signal
import socket

import pytest

from harness import BRIEF, PATIENCE_S, Result, schema, strict_json
from made_up import sweep, write_run
from pictures import noise, save_pair

ONE_CASE = (*BRIEF, "--size", 16, "--strategy", "gl-compute")


def file_limit(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def strings_in(value):
    if isinstance(value, (dict, list)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)
    elif isinstance(value, str):
        yield value


@pytest.mark.windows
def test_each_run_gets_a_new_file_and_says_where(bench):
    said = bench.call(*ONE_CASE).stdout + bench.call("run", *ONE_CASE).stdout
    files = list((bench.folder / "results").iterdir())
    assert len(files) == 2
    assert all(Result(file).ok and f"results/{file.name}" in said for file in files)


@pytest.mark.windows
@pytest.mark.parametrize("option", ["--out=-", "--benchmark_format=json"])
def test_standard_output_can_hold_the_file_alone(bench, option):
    data = strict_json(bench.call(*ONE_CASE, option).stdout)
    schema().validate(data)
    assert data["cases"][0]["status"] == "ok"


@pytest.mark.windows
@pytest.mark.sanitize
def test_the_file_names_no_host_user_or_path(bench):
    label = 'Grüße "</script>"'
    result = bench.emulated(*save_pair(bench, noise(8, 8, 1), noise(8, 8, 2)), "--label", label,
                            "--save-diff", bench.folder / "diff.png", "--strategy",
                            "readback,shared-image", out=bench.folder / "result.json",
                            fault="abort", code=1)
    assert result.context["label"] == label and result.context["complete"]
    assert not {"host_name", "executable"} & set(result.context)
    for text in set(strings_in(result.data)) - {label}:
        assert not re.search(r"(^|[\s'\"=])/\w", text), text
        assert text not in (socket.gethostname(), getpass.getuser())
    assert result.context["inputs"] == [
        {"role": role, "name": name,
         "sha256": hashlib.sha256((bench.folder / name).read_bytes()).hexdigest()}
        for role, name in (("input", "new.png"), ("reference", "old.png"))]


@pytest.mark.windows
@pytest.mark.parametrize("option", ["--out", "--benchmark_out"])
@pytest.mark.parametrize("path", ["missing/result.json", "."])
def test_an_unwritable_file_is_said_before_measuring(bench, option, path):
    done = bench.call(*ONE_CASE, option, path, code=1)
    assert f"cannot write {path}" in done.stderr
    assert "gl-compute" not in done.stdout + done.stderr


@pytest.mark.sanitize
def test_a_full_disk_is_said_before_measuring_and_spares_the_earlier_file(bench):
    earlier = bench.run(*ONE_CASE).path
    content = earlier.read_bytes()
    done = bench.call(*ONE_CASE, "--out", earlier, preexec_fn=file_limit(1000), code=1)
    assert "cannot write" in done.stderr and "gl-compute" not in done.stdout + done.stderr
    assert earlier.read_bytes() == content and list(bench.folder.iterdir()) == [earlier]


def test_a_disk_that_fills_during_the_run_leaves_a_whole_file(bench):
    options = (*ONE_CASE, "--benchmark_repetitions=12", "--benchmark_out=result.json")
    whole = bench.run(*options).path
    done = bench.call(*options, "--out", "result.json", code=1,
                      preexec_fn=file_limit(whole.stat().st_size - 1000))
    assert "cannot write" in done.stderr and "gl-compute" in done.stdout
    assert Result(whole).ok and list(bench.folder.iterdir()) == [whole]


def test_a_full_device_is_a_failure(bench):
    assert "No space left" in bench.call(*ONE_CASE, "--out", "/dev/full", code=1).stderr
    with open("/dev/full", "w") as full:
        assert "No space left" in bench.call(*ONE_CASE, "--out=-", stdout=full, code=1).stderr


@pytest.mark.windows
@pytest.mark.parametrize("option", ["--out", "--save-diff"])
def test_an_input_is_never_overwritten(bench, option):
    pair = save_pair(bench, noise(4, 4, 1), noise(4, 4, 2))
    content = (bench.folder / "old.png").read_bytes()
    assert "old.png" in bench.call(*pair, option, "old.png", code=2).stderr
    assert (bench.folder / "old.png").read_bytes() == content


@pytest.mark.parametrize("arguments", [
    "report --out a.json b.json", "csv --out a.json b.json", "compare --out a.json b.json b.json",
    "compare --json --out a.json b.json b.json",
    "--benchmark_out a.json --benchmark_out_format csv",
    "--benchmark_out a.json --benchmark_out_format console",
    "--input new.png --reference old.png --save-diff a.json"])
def test_output_of_another_kind_never_replaces_a_result_file(bench, arguments):
    save_pair(bench, noise(4, 4, 1), noise(4, 4, 2))
    text = write_run(bench.folder / "b.json", sweep()).read_text()
    for content in (text.encode(), text.encode("utf-16"), text[:500].encode()):
        (bench.folder / "a.json").write_bytes(content)
        assert "a.json is a result file" in bench.call(*arguments.split(), code=2).stderr
        assert (bench.folder / "a.json").read_bytes() == content


@pytest.mark.parametrize("command", ["report", "csv", "compare --json"])
def test_a_reader_replaces_its_earlier_output(bench, command):
    for label in ("run 1", "run 2"):
        run = write_run(bench.folder / "a.json", sweep(), label=label)
        bench.call(*command.split(), run, run, "--out", "out.json")
    assert "run 2" in (bench.folder / "out.json").read_text(encoding="utf-8")


def test_a_redirected_descriptor_is_written_once_and_not_replaced(bench):
    log = bench.folder / "log.txt"
    log.write_text("earlier\n")
    with log.open("a") as stdout:
        bench.call(*ONE_CASE, "--size", 8, "--out", "/dev/stdout", stdout=stdout)
    earlier, text = log.read_text().split("\n", 1)
    assert earlier == "earlier" and strict_json(text)["context"]["complete"]


@pytest.mark.parametrize("read", [True, False])
def test_a_named_pipe_is_waited_for_until_a_signal(bench, read):
    pipe = bench.folder / "pipe"
    os.mkfifo(pipe)
    with bench.start(*ONE_CASE, "--size", 8, "--out", pipe, "--benchmark_format=json") as process:
        try:
            # Standard output is written first, so the run is over when that starts.
            assert process.stdout.read(1)
            if read:
                assert strict_json(pipe.read_text())["context"]["complete"]
            else:
                process.send_signal(signal.SIGTERM)
            said = process.communicate(timeout=PATIENCE_S)[1]
        finally:
            process.kill()
    assert (process.returncode == 0) == read
    assert ("before the pipe had a reader" in said) != read


def test_the_difference_cannot_replace_the_result_under_another_spelling(bench):
    frames = save_pair(bench, noise(4, 4, 1), noise(4, 4, 2))
    said = bench.call(*frames, "--out", "o.json", "--save-diff", "./o.json", code=2).stderr
    assert "--save-diff" in said and not (bench.folder / "o.json").exists()


@pytest.mark.parametrize("option", ["--benchmark_list_tests", "--label=x"])
def test_text_that_cannot_be_written_is_a_failure(bench, option):
    with open("/dev/full", "w") as full:
        assert "cannot write" in bench.call(*ONE_CASE, option, stdout=full, code=1).stderr
