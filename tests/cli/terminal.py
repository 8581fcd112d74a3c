"""Runs the program on a pseudo-terminal."""

import contextlib
import os
import pty
import termios

from harness import PATIENCE_S


def in_terminal(bench, *arguments, columns=0, env=None):
    """Returns what it showed. With 0 columns, the terminal does not tell its width."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(ours, (24, columns))
    with bench.start(*arguments, env={"TERM": "xterm"} | (env or {}),
                     stdout=theirs, stderr=theirs) as run:
        os.close(theirs)
        seen = b""
        # Reading fails once the other end is closed.
        with contextlib.suppress(OSError):
            while block := os.read(ours, 4096):
                seen += block
        os.close(ours)
        assert run.wait(PATIENCE_S) == 0
    return seen.decode()
