"""Run a notebook, and reach its results."""

import json
import os
import shutil
import tempfile
import weakref
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from ._program import Error, Reply, call, path_of


@dataclass
class Figure:
    """A figure of a study, which shows itself in Jupyter. files holds its bytes by format, such as "pdf"."""

    files: dict[str, bytes]

    def __repr__(self) -> str:
        return f"<reweave.Figure in {', '.join(self.files)}>"

    def _repr_svg_(self) -> str | None:
        return self.files["svg"].decode() if "svg" in self.files else None

    def _repr_png_(self) -> bytes | None:
        return self.files.get("png")


class Study:
    """A notebook that has run. study[ID] is a cell's frame, claims those of its claims, and page its report."""

    def __init__(self, path: str, flags: Mapping[str, object], reply: Reply) -> None:
        self._path = path
        self._flags = flags
        self.notes = reply.notes
        self.page = Path(reply.events["page"]).absolute()
        claims = json.loads((self.page.parents[1] / "claims.json").read_bytes()) or []
        own = [claim for claim in claims if claim["notebook"] == self.page.parent.name]
        self.claims = pd.DataFrame(own, columns=None if own else ["id", "statement", "verdict", "finding"])

    def __getitem__(self, cell: str) -> pd.DataFrame:
        """Give a stage cell's rows beside its axes."""
        reply = call("get", [self._path, cell], self._flags)
        return reply.frame(reply.table())

    def figure(self, id: str) -> Figure:
        """Give the figure with that id."""
        paths = sorted((self.page.parent / "figures").glob("*"))
        files = {path.suffix[1:]: path.read_bytes() for path in paths if path.stem == id}
        if not files:
            raise Error(f"{self._path} has no figure {id!r}; it has {sorted({path.stem for path in paths})}")
        return Figure(files)


def run(
    path: "str | os.PathLike[str]", params: Mapping[str, object] | None = None, quick: bool = False, **flags: object
) -> Study:
    """Run a notebook, with other values for some of its params. Without out=DIR, the report is temporary."""
    notebook = path_of(path)
    if os.path.exists(notebook):  # or else it names one of the papers
        notebook = os.path.abspath(notebook)
    flags["quick"] = quick
    flags["set"] = [f"{name}={json.dumps(value, default=_plain)}" for name, value in (params or {}).items()]
    shared = {name: flags.get(name) for name in ("quick", "set", "seed", "cache", "jobs")}
    if "out" in flags:
        return Study(notebook, shared, call("run", [notebook], flags))
    folder = tempfile.mkdtemp(prefix="reweave-")
    try:
        study = Study(notebook, shared, call("run", [notebook], {**flags, "out": folder}))
    except BaseException:
        shutil.rmtree(folder)
        raise
    weakref.finalize(study, shutil.rmtree, folder, ignore_errors=True)
    return study


def _plain(value: Any) -> object:  # noqa: ANN401 (as json.dumps declares it)
    """Turn what JSON lacks, such as a NumPy array, a range or a path, into what it has."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, range) else os.fspath(value)
