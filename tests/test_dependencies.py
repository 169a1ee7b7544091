"""What the package imports is what it declares. scripts/floors.py runs this on the oldest too."""

import ast
import importlib
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from typer.testing import CliRunner

from gammonry.cli.app import app
from gammonry.store import Store, StoreError, data_folder

ROOT = Path(__file__).parents[1]
SOURCES = sorted((ROOT / "src").rglob("*.py"))
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
REQUIRED = [Requirement(each) for each in PROJECT["dependencies"]]
DISTRIBUTIONS = {
    "argon2": "argon2-cffi",
    "gvformat": "gammonview",
    "pydantic_core": "pydantic-core",
    "typing_extensions": "typing-extensions",
}
FROM_EXTRAS = {"distributed", "psycopg", "torch"}


def imported_by(source):
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_each_import_is_declared_with_a_floor():
    imported = {name for source in SOURCES for name in imported_by(source)}
    imported -= {"gammonry", *sys.stdlib_module_names, *FROM_EXTRAS}
    used_by_others = {"argon2-cffi-bindings", "websockets"}
    needed = {DISTRIBUTIONS.get(name, name) for name in imported} | used_by_others
    assert {each.name for each in REQUIRED} == needed
    assert [each for each in REQUIRED if ">=" not in str(each.specifier)] == []


@pytest.mark.parametrize(
    ("name", "newest_wheel", "next_release"),
    [("numba", "0.62.1", "0.63.0"), ("argon2-cffi-bindings", "25.1.0", "26.1.0")],
)
def test_an_intel_mac_is_kept_to_releases_that_have_wheels(name, newest_wheel, next_release):
    def allows(version, machine):
        platform = {"sys_platform": "darwin", "platform_machine": machine}
        applying = (each for each in REQUIRED if not each.marker or each.marker.evaluate(platform))
        return all(version in each.specifier for each in applying if each.name == name)

    assert allows(newest_wheel, "x86_64")
    assert not allows(next_release, "x86_64")
    assert allows(next_release, "arm64")


def test_every_module_loads():
    """Annotations are evaluated then, and may name what an older library lacks."""
    for source in SOURCES:
        parts = source.relative_to(ROOT / "src").with_suffix("").parts
        if not {"__main__", "migrations", "training"} & set(parts):
            importlib.import_module(".".join(parts).removesuffix(".__init__"))


def test_every_command_has_its_help():
    for command in app.registered_commands:
        name = command.name or command.callback.__name__
        assert "Usage:" in CliRunner().invoke(app, [name, "--help"], catch_exceptions=False).output


def test_postgresql_without_its_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.setenv("GAMMONRY_DATABASE", f"postgresql://club@/club?host={data_folder()}")
    with pytest.raises(StoreError, match=r'pip install "\.\[postgresql\]"'):
        Store.open(data_folder())
