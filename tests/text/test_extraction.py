import pytest

from scripts.messages import extracted, faults


@pytest.mark.parametrize(
    ("name", "source", "fault"),
    [
        ("a.py", 'gettext("It\'s " "%(n)s", n=f"{n:.1f}")', None),
        ("a.py", "Message(text)", "literal"),
        ("a.py", 'gettext(f"{n} games")', "literal"),
        ("a.py", 'gettext("Won" if won else "Lost")', "literal"),
        ("a.py", 'ngettext("A game", plural, n)', "literal"),
        ("a.html", '{{ pgettext("noun", "Play") }}', None),
        ("a.html", "{{ _(title) }}", "literal"),
        ("a.js", 'gettext("Won " + "%(what)s", { what });', None),
        ("a.js", "gettext(`${n} games`);", "literal"),
        ("a.js", 'gettext("Won %(what)s", { what: gettext("Gammon") });', "misses"),
    ],
)
def test_a_message_that_cannot_be_gathered_is_named(tmp_path, capsys, name, source, fault):
    (tmp_path / name).write_text(f"\n{source}\n")
    found = list(faults(extracted(tmp_path), tmp_path))
    assert [line.startswith(f"{name}:2: ") and fault in line for line in found] == [True] * bool(
        fault
    )
    assert capsys.readouterr().err == ""
