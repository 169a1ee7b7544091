"""`gammonry verify`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gammonry.rules import GammonryError
from gammonry.rules.errors import printable

if TYPE_CHECKING:
    from gammonry.live.dice_record import ExportedRecord

_LARGEST = 16 * 2**20  # bytes; a long match's record has about 50,000


def verify(
    file: Annotated[Path, typer.Argument(help="A match's dice record, saved from its page.")],
    commitment: Annotated[
        str | None, typer.Option(help="The one you noted before the match.  [default: the file's]")
    ] = None,
    seed: Annotated[
        str | None, typer.Option(help="The seed that you added.  [default: the file's]")
    ] = None,
) -> None:
    """Check that every roll of a match follows from the seeds fixed before it."""
    from pydantic import ValidationError

    from gammonry.live.dice_record import Kept, check
    from gammonry.study.stats_report import counted

    record = _read(file)
    if record.kept:
        commitment, seed = commitment or record.kept.commitment, seed or record.kept.seed
    try:
        kept = Kept(
            commitment=(commitment or record.commitment).strip().lower(),
            seed=seed and seed.strip().lower(),
        )
    except ValidationError as error:
        raise GammonryError(f"a {error.errors()[0]['loc'][0]} is 64 hexadecimal digits") from None
    checked = check(record, kept)
    print(f"{counted(checked.fresh, 'throw follows', 'throws follow')} from the seeds.")
    if checked.replayed:
        print(f"{counted(checked.replayed, 'roll', 'rolls')} came again after an undo, unchanged.")
    if not commitment:
        print("No commitment was kept from before the match, so this shows only that the record")
        print("agrees with itself. If you noted one, give it with --commitment.")
    elif not seed:
        print("The server's seed is the one it committed to, so the dice were fixed beforehand.")
        print("You added no seed of your own, so the server could have chosen them.")
    else:
        print("The server's seed is the one it committed to, and yours was added after that,")
        print("so the server could neither choose the dice nor change them.")
    print("Whoever runs the server could still have foreseen them.")


def _read(file: Path) -> "ExportedRecord":
    from pydantic import ValidationError

    from gammonry.live.dice_record import ExportedRecord

    name = printable(str(file))
    try:
        with file.open("rb") as opened:
            data = opened.read(_LARGEST + 1)
    except OSError as error:
        raise GammonryError(f"cannot read {name}: {error.strerror}") from error
    if len(data) > _LARGEST:
        raise GammonryError(f"{name} is not a dice record: it is over {_LARGEST // 2**20} MB")
    try:
        return ExportedRecord.model_validate_json(
            data.decode(json.detect_encoding(data), "replace")
        )
    except ValidationError as error:
        fault = error.errors()[0]
        cause = ": ".join(filter(None, [".".join(map(str, fault["loc"])), fault["msg"]]))
        raise GammonryError(f"{name} is not a dice record ({printable(cause)})") from None
