"""A file that a command writes is whole and private, or else it is not there."""

import os
import subprocess

import pytest

from gammonry.formats.saving import saving
from gammonry.store import data_folder
from tests.support.command import GAMMONRY, gammonry
from tests.support.released import Released

POSITION = "4HPwATDgc/ABMA"

resource = pytest.importorskip("resource", reason="a full disk is imitated by a Unix limit")


def with_room_for(size, *arguments, **options):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    # Python would keep a compiled module that the limit had cut short.
    options["env"] = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    options = {"stderr": subprocess.PIPE, "text": True, "preexec_fn": limit} | options
    return subprocess.run([*GAMMONRY, *arguments], **options)


def test_an_export_is_private_and_survives_a_later_one_that_finds_no_room(tmp_path):
    (file := tmp_path / "board.svg").touch(0o644)
    assert gammonry("export", POSITION, "-o", file).returncode == 0
    before = file.read_bytes()
    for target in file, tmp_path / "new.svg":
        done = with_room_for(100, "export", POSITION, "-o", target)
        assert done.stderr == f"gammonry: cannot write '{target}': File too large\n"
        assert done.returncode == 1
    assert [*tmp_path.iterdir()] == [file]
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (before, 0o600)


def test_a_backup_that_finds_no_room(tmp_path):
    released, folder = Released(data_folder()), tmp_path / "out"
    released.insert("club_settings", name="large", value=os.urandom(200_000).hex())
    folder.mkdir()
    with released.open():
        done = with_room_for(100_000, "backup", folder / "all.backup")
    assert done.stderr == f"gammonry: cannot write '{folder / 'all.backup'}': File too large\n"
    assert [*folder.iterdir()] == []


@pytest.mark.parametrize(
    ("command", "unbuffered"), [(["export"], "1"), (["plays", "--roll=11"], "")]
)
def test_standard_output_that_finds_no_room(tmp_path, command, unbuffered, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    with (tmp_path / "out").open("wb") as output:
        done = with_room_for(100, *command, POSITION, stdout=output)
    assert done.stderr == "gammonry: cannot write the output: File too large\n"
    assert done.returncode == 1


def test_a_link_is_followed_and_a_pipe_is_written_to(tmp_path):
    link, pipe = tmp_path / "link", tmp_path / "pipe"
    link.symlink_to("target")
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        for path in link, pipe:
            with saving(path) as file:
                file.write(b"text")
        assert reader.read() == (tmp_path / "target").read_bytes() == b"text"
