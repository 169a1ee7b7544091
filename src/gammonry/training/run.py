"""A training run in its folder: resuming it, showing its progress, and stopping it safely."""

import pickle
import signal
import threading
import time
from collections.abc import Iterable
from pathlib import Path

import torch
from rich.progress import Progress, TextColumn, track

from gammonry.engine.weights import BUNDLED_RACE, write_weights
from gammonry.formats.saving import saving
from gammonry.rules import GammonryError
from gammonry.text import Message, gettext, ngettext
from gammonry.training.blind_spots import USUAL
from gammonry.training.races import train_races
from gammonry.training.starts import KINDS
from gammonry.training.trainer import Trainer

NETWORK = "network.safetensors"
COOLED = "cooled.safetensors"
CHECKPOINT = "checkpoint.pt"

_SECONDS_A_CHECKPOINT = 600


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as fault:
        raise GammonryError(
            Message(
                "cannot keep a run in %(folder)s: %(cause)s", folder=folder, cause=fault.strerror
            )
        ) from None


def resume(trainer: Trainer, folder: Path) -> None:
    """Go on from the folder's checkpoint, if it has one."""
    path = folder / CHECKPOINT
    if not path.exists():
        return
    try:
        trainer.restore(torch.load(path, weights_only=True))
    except (OSError, RuntimeError, EOFError, KeyError, pickle.UnpicklingError):
        raise GammonryError(
            Message(
                "the checkpoint %(path)s is damaged, or is another version's: "
                "go on in a new folder, with --start %(weights)s",
                path=path,
                weights=folder / NETWORK,
            )
        ) from None


def save(trainer: Trainer, folder: Path) -> None:
    write_weights(trainer.weights, folder / NETWORK, trainer.history.notes())
    with saving(folder / CHECKPOINT) as file:
        try:
            torch.save(trainer.state(), file)
        except RuntimeError as error:  # PyTorch hides the cause of a failed write behind its own
            raise error.__context__ or error from None


def run(trainer: Trainer, folder: Path, rounds: int | None) -> None:
    """Train at a level rate until the run has so many rounds or, with None, until it is stopped."""
    saved, left = time.monotonic(), None if rounds is None else max(rounds - trainer.done, 0)
    with (folder / "errors.tsv").open("a", encoding="ascii", buffering=1) as curve:
        for _ in _shown_rounds(trainer, gettext("Training"), left):
            trainer.run_round()
            history = trainer.history
            errors = (f"{history.blind_spots.errors[kind]:.5f}" for kind in KINDS)
            print(history.rounds, f"{history.core_hours:.3f}", *errors, sep="\t", file=curve)
            if time.monotonic() - saved > _SECONDS_A_CHECKPOINT:
                save(trainer, folder)
                saved = time.monotonic()
    save(trainer, folder)
    if rounds:
        print(
            ngettext(
                "%(done)s of %(num)s round is done.",
                "%(done)s of %(num)s rounds are done.",
                rounds,
                done=trainer.done,
            )
        )
    else:
        print(ngettext("%(num)s round is done.", "%(num)s rounds are done.", trainer.done))
    print(gettext("The weights are in %(file)s", file=folder / NETWORK))


def cool_down(trainer: Trainer, folder: Path, rounds: int) -> None:
    """Train with a rate that falls to nothing. The run's checkpoint stays as it was."""
    for done in _shown_rounds(trainer, gettext("Cooling down"), rounds):
        trainer.run_round(1 - (done / rounds) ** 0.5)
    write_weights(trainer.weights, folder / COOLED, trainer.history.notes())
    print(gettext("The cooled weights are in %(file)s", file=folder / COOLED))


def run_races(folder: Path, rounds: int, seed: int) -> None:
    torch.set_flush_denormal(True)
    path = folder / BUNDLED_RACE.name
    for _ in track(train_races(path, rounds, seed), gettext("Training"), total=rounds):
        pass
    print(gettext("The race network's weights are in %(file)s", file=path))


def _shown_rounds(trainer: Trainer, title: str, rounds: int | None) -> Iterable[int]:
    """Count so many rounds, or fewer if the program is asked to stop."""
    torch.set_flush_denormal(True)  # dead neurons' statistics decay into slow arithmetic
    stopping = threading.Event()
    for kind in (signal.SIGINT, signal.SIGTERM):
        signal.signal(kind, lambda *_: stopping.set())
    columns = *Progress.get_default_columns(), TextColumn("{task.fields[note]}")
    with Progress(*columns, refresh_per_second=1, speed_estimate_period=600) as progress:
        task, done = progress.add_task(title, total=rounds, note=""), 0
        while done != rounds and not stopping.is_set():
            yield done
            done, history = done + 1, trainer.history
            note = gettext(
                "positions: %(positions)s, core-hours: %(hours)s, equity error: %(error)s",
                positions=f"{history.positions:,}",
                hours=f"{history.core_hours:.2f}",
                error=f"{history.blind_spots.errors[USUAL]:.4f}",
            )
            progress.update(task, completed=done, note=note)
