import traceback

import psycopg
import pytest

from gammonry.store import Store, StoreError


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://club:hunter2@/absent?host={folder}", '"absent" does not exist'),
        ("postgres://club@/absent?host={folder}&password=hunter2", '"absent" does not exist'),
        ("postgresql://club:a@hunter2@/absent?host={folder}", "%40"),
        ("postgresql://club:hunter2/absent?host={folder}", "must look like"),
        ("mysql://club:hunter2@/absent?host={folder}", "must look like"),
        ("password=hunter2", "must look like"),
    ],
)
def test_a_bad_url_gets_one_line_without_the_password(postgres, tmp_path, monkeypatch, url, cause):
    monkeypatch.setenv("GAMMONRY_DATABASE", url.format(folder=postgres.folder))
    with pytest.raises(StoreError, match=cause) as refusal:
        Store.open(tmp_path)
    assert "\n" not in str(refusal.value)
    assert "hunter2" not in "".join(traceback.format_exception(refusal.value))


def test_a_database_that_is_not_ours_to_change(postgres, tmp_path, monkeypatch):
    monkeypatch.setenv("GAMMONRY_DATABASE", url := postgres.new_database())
    for statement, cause in [
        ("DROP TABLE actions CASCADE", "tables are missing"),
        ("UPDATE alembic_version SET version_num = '9999'", "newer version"),
        ("DROP TABLE alembic_version", "not gammonry's"),
    ]:
        with psycopg.connect(url) as connection:
            connection.execute(statement)
        with pytest.raises(StoreError, match=cause):
            Store.open(tmp_path)
