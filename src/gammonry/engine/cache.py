"""The folder for what the engine builds on this machine: compiled code and the bear-off tables."""

import contextlib
import functools
import hashlib
import os
import tempfile
from importlib.metadata import version
from pathlib import Path

import platformdirs


@functools.cache
def cache_folder() -> Path | None:
    """Return the folder, or None where nothing can be written and each start builds afresh.

    Numba notices a change to a kernel's own file but not to the kernels that it calls, so the
    folder is named after all of them. Within it, Numba keeps each CPU's code apart.
    """
    digest = hashlib.sha256(version("numba").encode())
    here = Path(__file__).parent
    for source in [here / "layout.py", *sorted((here / "kernels").glob("*.py"))]:
        digest.update(source.read_bytes())
    homes = [platformdirs.user_cache_path("gammonry", appauthor=False)]
    if data := os.environ.get("GAMMONRY_HOME"):  # for an account with no home of its own
        homes.append(Path(data).expanduser().absolute() / "cache")
    for home in homes:
        with contextlib.suppress(OSError):
            folder = home / digest.hexdigest()[:16]
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    return None


def compiled_files() -> list[Path]:
    folder = cache_folder()
    return list(folder.glob("*/*.nb[ic]")) if folder else []
