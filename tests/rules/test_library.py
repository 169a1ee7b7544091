import doctest
import subprocess
import sys
from pathlib import Path

import pytest

import gammonry


def test_the_rules_load_no_compiler_and_no_web_framework():
    script = "import sys, gammonry; gammonry.Position.opening().plays('31'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = {"babel", "numpy", "numba", "fastapi", "sqlalchemy", "gammonry.engine"}
    assert not heavy & set(loaded)


def test_every_exported_name_exists_and_no_other():
    assert [getattr(gammonry, name).__name__ for name in gammonry.__all__] == gammonry.__all__
    with pytest.raises(AttributeError):
        _ = gammonry.Backgammon


def test_the_examples_in_the_manual_are_true():
    root = Path(__file__).parents[2]
    for outcome in (
        doctest.testfile(str(root / "README.md"), module_relative=False, encoding="utf-8"),
        doctest.testfile(str(root / "docs/library.md"), module_relative=False, encoding="utf-8"),
        doctest.testmod(gammonry),
    ):
        assert outcome.attempted
        assert not outcome.failed
