import io
import zipfile

import pytest

from gammonry import read_matches
from gammonry.formats import walking
from gammonry.formats.reading import MAX_FILE_BYTES
from gammonry.formats.walking import read_upload
from tests.formats.matches.test_pasted import CUBE, PLAYS
from tests.support.match_files import SHORT_MATCH


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def outcomes(found):
    return [(name, error.cause if error else match.final_score) for name, match, error in found]


def test_folders_and_archives_are_read_in_order_past_a_bad_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "club/old").mkdir(parents=True)
    (tmp_path / "club/a.xg").write_text(SHORT_MATCH)
    (tmp_path / "club/b.mat").write_text("")
    (tmp_path / "club/.DS_Store").write_text("")
    (tmp_path / "club/old/again").symlink_to(tmp_path / "club")
    inner = zipped({"d.txt": SHORT_MATCH})
    (tmp_path / "club/old/c.zip").write_bytes(zipped({"in.zip": inner, "__MACOSX/._in.zip": ""}))
    assert outcomes(read_matches("club", "gone.mat")) == [
        ("club/a.xg", (1, 4)),
        ("club/b.mat", "it is empty"),
        ("club/old/c.zip/in.zip/d.txt", (1, 4)),
        ("gone.mat", "cannot open it: no such file or directory"),
    ]


def test_a_file_is_not_read_before_it_is_wanted(tmp_path):
    for name in "ab":
        (tmp_path / name).write_text("")
    found = read_matches(tmp_path)
    assert next(found).error
    (tmp_path / "b").write_text(SHORT_MATCH)
    assert next(found).transcript


def test_text_may_hold_several_matches_or_positions():
    text = SHORT_MATCH + SHORT_MATCH.replace("61:", "71:") + SHORT_MATCH.replace("night", "final")
    first, second, third = read_upload(text.encode(), "all")
    assert (first.transcript.event, third.transcript.event) == ("Club night", "Club final")
    assert str(second.error).startswith("all (2), line 27: cannot read")
    found = read_upload((PLAYS + CUBE).encode())
    assert [position.match_length for _, position, _ in found] == [7, 0]


def test_nesting_has_a_limit():
    data = SHORT_MATCH
    for _ in range(4):
        data = zipped({"z": data})
    assert outcomes(read_upload(data, "z")) == [("z/z/z/z", "archives may lie up to 3 deep")]


def test_one_oversized_member_does_not_stop_the_others():
    data = zipped({"a": bytes(MAX_FILE_BYTES + 1), "b": SHORT_MATCH})
    assert outcomes(read_upload(data, "z")) == [
        ("z/a", "it is larger than the limit of 16 MB"),
        ("z/b", (1, 4)),
    ]


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_UNPACKED_BYTES", 2 * len(SHORT_MATCH), "may unpack to"),
        ("MAX_MEMBERS", 2, "may hold up to"),
        ("MAX_ARCHIVE_BYTES", 100, "larger than the limit"),
    ],
)
def test_an_archive_past_a_limit_is_refused_whole(monkeypatch, limit, value, cause):
    monkeypatch.setattr(walking, limit, value)
    ((_, _, error),) = read_upload(zipped(dict.fromkeys("abc", SHORT_MATCH)))
    assert cause in error.cause


def test_an_archive_damaged_anywhere_gives_matches_or_errors():
    data = zipped({"a": SHORT_MATCH, "é": CUBE})
    causes = set()
    for at in range(len(data)):
        for damaged in data[:at], data[:at] + bytes([data[at] ^ 0x81]) + data[at + 1 :]:
            causes |= {error.cause for _, _, error in read_upload(damaged) if error}
    assert causes >= {
        "the zip archive is damaged",
        "it is damaged in the archive",
        "it needs a password",
    }
