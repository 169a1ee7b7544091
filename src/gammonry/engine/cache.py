"""The folder for what the engine builds on this machine: compiled code and the bear-off tables."""

import contextlib
import functools
import hashlib
import os
import re
import shutil
import tempfile
import time
import zlib
from importlib.metadata import version
from pathlib import Path

import platformdirs

# Two installs side by side must not remove each other's code at every start.
_OTHERS_KEPT = 2
_UNUSED_SECONDS = 14 * 24 * 3600
_FOLDER_NAME = re.compile("[0-9a-f]{16}")


@functools.cache
def source_digest(folder: Path) -> str:
    sources = (source.read_bytes() for source in sorted(folder.glob("*.py")))
    return hashlib.sha256(b"".join(sources)).hexdigest()


@functools.cache
def cache_folder() -> Path | None:
    """Return the folder, or None where nothing can be written and each start builds afresh.

    Numba notices a change to a kernel's own file but not to the kernels that it calls, so the
    folder is named after all of them.
    """
    here = Path(__file__).parent
    digest = hashlib.sha256(f"{version('numba')} {source_digest(here / 'kernels')}".encode())
    digest.update((here / "layout.py").read_bytes())
    homes = [platformdirs.user_cache_path("gammonry", appauthor=False)]
    if data := os.environ.get("GAMMONRY_HOME"):  # for an account with no home of its own
        homes.append(Path(data).expanduser().absolute() / "cache")
    for home in homes:
        with contextlib.suppress(OSError):
            folder = home / digest.hexdigest()[:16]
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            remove_old_folders(folder)
            return folder
    return None


def remove_old_folders(current: Path) -> None:
    """Mark this version's folder as used, and remove those of versions that no longer are."""
    with contextlib.suppress(OSError):  # another process may be removing them too
        os.utime(current)
        used = {
            folder: folder.stat().st_mtime
            for folder in current.parent.iterdir()
            if folder != current and _FOLDER_NAME.fullmatch(folder.name)
        }
        for rank, folder in enumerate(sorted(used, key=used.__getitem__, reverse=True)):
            if rank >= _OTHERS_KEPT or time.time() - used[folder] > _UNUSED_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)


def read_cached(path: Path) -> memoryview | None:
    """Return what `write_cached` wrote, or None if the file is missing or damaged."""
    try:
        stored = memoryview(path.read_bytes())
    except OSError:
        return None
    return stored[4:] if stored[4:] and stored[:4] == _checksum(stored[4:]) else None


def write_cached(path: Path, content: bytes | memoryview) -> None:
    """Keep the content if the disk allows: it can always be built again."""
    # It is renamed into place, as another process may be reading or building it too.
    with contextlib.suppress(OSError), tempfile.TemporaryDirectory(dir=path.parent) as drafts:
        draft = Path(drafts) / path.name
        with draft.open("wb") as file:
            file.writelines((_checksum(content), content))
        draft.replace(path)


def _checksum(content: bytes | memoryview) -> bytes:
    return zlib.crc32(content).to_bytes(4)


def is_compiled() -> bool:
    """Has a warm-up been finished here? The rollouts' kernel is the last that it compiles."""
    folder = cache_folder()
    return bool(folder and any(folder.glob("run_trials-*.code")))
