"""Print a hash of this Python with its installed packages, and another of the source that it can import.

Reading every installed file would take seconds, so a released package is known by its name and version. Code that can
change and keep its version is known by its contents. No hash holds a location.
"""
import hashlib
import os
import sys

packages = [sys.version]
source = []


def read(*path: str) -> str:
    try:
        with open(os.path.join(*path), encoding="utf-8", errors="surrogateescape", newline="") as file:
            return file.read()
    except OSError:
        return ""


def add_source(root: str) -> None:
    """List the modules below a folder, or an archive of modules."""
    if os.path.isfile(root):
        source.append(read(root))
    for folder, subfolders, names in os.walk(root, followlinks=True):
        if "pyvenv.cfg" in names or "conda-meta" in subfolders:
            subfolders.clear()
        subfolders[:] = sorted(name for name in subfolders if name.isidentifier())
        modules = sorted(name for name in names if name.endswith((".py", ".so", ".pyd")))
        source.extend(folder[len(root) :] + name + read(folder, name) for name in modules)


def add_unreleased(distribution: str) -> None:
    """List a package that came from a folder or a repository, which installers mark with direct_url.json (PEP 610)."""
    import json
    from urllib.parse import unquote, urlparse

    origin = json.loads(read(distribution, "direct_url.json"))
    project = unquote(urlparse(origin["url"]).path)
    if not origin.get("dir_info", {}).get("editable"):
        # The installer's hashes, less those of the launchers, the bytecode and the metadata, which hold locations.
        located = ("..", os.path.basename(distribution))
        record = read(distribution, "RECORD").splitlines()
        packages.extend(line for line in record if not line.startswith(located) and ".pyc," not in line)
    elif project not in sys.path and os.path.join(project, "src") not in sys.path:
        # A hook finds the code. Where setuptools has named the package, the project's other scripts are spared.
        package = os.path.join(project, read(distribution, "top_level.txt").strip())
        add_source(package if os.path.isdir(package) else project)


standard = os.path.dirname(os.__file__)
for folder in sys.path:
    if folder in ("", standard, sys.prefix, sys.base_prefix) or os.path.basename(folder) in ("lib-dynload", "DLLs"):
        continue
    if not folder.endswith("-packages") or not os.path.isdir(folder):
        add_source(folder)
        continue
    for name in sorted(os.listdir(folder)):
        if name != "__pycache__" and not name.startswith("__editable__"):
            packages.append(name + read(folder, name) if name.endswith(".py") else name)
        if name.endswith(".dist-info") and read(folder, name, "direct_url.json"):
            add_unreleased(os.path.join(folder, name))

for part, texts in (("packages", packages), ("source", source)):
    if texts:
        print("\nreweave", part, hashlib.sha256("\0".join(texts).encode("utf-8", "surrogateescape")).hexdigest())
