"""The lines with which an import answers."""

from typing_extensions import TypeAliasType

from gammonry.library.importing import ImportOutcome
from gammonry.web.core.models import Model


class ImportedMatch(Model):
    """`name` is the file's. `notice` says how text that is not Unicode was read."""

    name: str
    id: str
    is_new: bool
    outcome: ImportOutcome
    title: str
    notice: str | None
    warnings: tuple[str, ...]


class UnreadFile(Model):
    name: str
    error: str


ImportLine = TypeAliasType("ImportLine", ImportedMatch | UnreadFile)
