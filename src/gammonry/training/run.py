"""A training run in its folder: resuming it, showing its progress, and stopping it safely."""

import signal
import threading
from pathlib import Path

import torch
from rich.progress import MofNCompleteColumn, Progress, TextColumn

from gammonry.rules import GammonryError
from gammonry.training.trainer import CHECKPOINT, NETWORK, Trainer

_ROUNDS_A_CHECKPOINT = 50


def run(trainer: Trainer, folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        curve = (folder / "errors.tsv").open("a", encoding="ascii", buffering=1)
    except OSError as fault:
        raise GammonryError(f"cannot keep a run in {folder}: {fault.strerror}") from None
    if (folder / CHECKPOINT).exists():
        trainer.restore(folder)

    torch.set_flush_denormal(True)  # dead neurons' statistics decay into slow arithmetic
    stopping = threading.Event()
    for kind in (signal.SIGINT, signal.SIGTERM):
        signal.signal(kind, lambda *_: stopping.set())
    columns = (
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        TextColumn("{task.fields[note]}"),
    )
    rounds = trainer.recipe.rounds
    with curve, Progress(*columns, refresh_per_second=1, speed_estimate_period=600) as progress:
        task = progress.add_task("Training", total=rounds, completed=trainer.done, note="")
        while trainer.done < rounds and not stopping.is_set():
            error = trainer.run_round()
            curve.write(f"{trainer.done}\t{error:.5f}\n")
            progress.update(task, completed=trainer.done, note=f"equity error {error:.4f}")
            if trainer.done % _ROUNDS_A_CHECKPOINT == 0:
                trainer.save(folder)
    trainer.save(folder)
    print(f"{trainer.done} of {rounds} rounds are done. The weights are in {folder / NETWORK}")
