"""Run the program, and listen to what it says."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import IO, Any

import pandas as pd
import pyarrow as pa

# When Python is the caller, a line of standard error that starts with this mark is JSON. Any other is a note.
EVENT_MARK = "\x1e"


class Error(Exception):
    """The program failed. The message is its own."""


class DataWarning(UserWarning):
    """The data was read as it is written, but may not be what was meant."""


@dataclass
class Reply:
    """What one run of the program wrote: its result, its notes, and its last event of each name."""

    output: bytes = b""
    notes: list[str] = field(default_factory=list)
    events: dict[str, Any] = field(default_factory=dict)

    def table(self) -> pa.Table:
        return pa.ipc.open_file(self.output).read_all()

    def frame(self, table: pa.Table) -> pd.DataFrame:
        frame: pd.DataFrame = table.to_pandas()
        frame.attrs["notes"] = self.notes
        return frame


def find_program() -> str:
    """Give the path of the program in this package, or else of the one on PATH."""
    program = shutil.which("reweave", path=Path(__file__).with_name("bin")) or shutil.which("reweave")
    if program is None:
        raise Error("the program reweave is not on PATH; run `go install .` in its checkout, or install its wheel")
    return program


def spell_flags(keywords: Mapping[str, object]) -> list[str]:
    """Turn keywords into flags. A list repeats its flag, and None leaves it out."""
    flags = []
    for name, given in keywords.items():
        for value in given if isinstance(given, list | tuple) else [given]:
            if value is not None:
                text = str(value).lower() if isinstance(value, bool) else value
                flags.append(f"--{name.replace('_', '-')}={text}")
    return flags


def call(command: str, arguments: Iterable[str], keywords: Mapping[str, object], stdin: IO[bytes] | None = None) -> Reply:
    """Run a command to its end. A doubt about the data becomes a warning, and a failure an Error."""
    words = [find_program(), command, *spell_flags(keywords), "--", *arguments]
    env = os.environ | {"REWEAVE_CALLER": "python"}
    reply = Reply()
    with tempfile.TemporaryFile() as stdout:
        with subprocess.Popen(words, env=env, stdin=stdin or DEVNULL, stdout=stdout, stderr=PIPE) as process:
            try:
                _listen(process.stderr or [], reply)
            except BaseException:
                _stop(process)
                raise
        stdout.seek(0)
        reply.output = stdout.read()
    if process.returncode != 0:
        raise Error(reply.events.get("error") or "\n".join([*reply.notes, f"exit status {process.returncode}"]))
    for note in reply.notes:
        if note.startswith("check: "):
            warnings.warn(note.removeprefix("check: "), DataWarning, stacklevel=4)
    return reply


def _listen(lines: Iterable[bytes], reply: Reply) -> None:
    """Collect notes and events, and show progress on one line, which is wiped at the end."""
    width = 0
    try:
        for line in (line.decode(errors="replace") for line in lines):
            if not line.startswith(EVENT_MARK):
                reply.notes.append(line.rstrip("\n"))
                continue
            event = json.loads(line.removeprefix(EVENT_MARK))
            reply.events.update(event)
            if "progress" in event:
                width = max(width, len(event["progress"]))
                print("\r" + event["progress"].ljust(width), end="", file=sys.stderr, flush=True)
    finally:
        if width > 0:
            print("\r" + " " * width, end="\r", file=sys.stderr, flush=True)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """End the program. Ctrl-C has usually reached it too, and a second signal would not let it save its work."""
    with suppress(subprocess.TimeoutExpired):
        process.wait(timeout=1)
    process.terminate()
    process.wait()


def path_of(path: "str | os.PathLike[str]") -> str:
    """Spell a path as Python's own readers take it, with ~ for the home folder."""
    return os.path.expanduser(path)
