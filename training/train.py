"""Rebuilds an evaluator's weights from the solver's values. Needs the `train` extra.

python training/train.py win --table DIR    # DIR: gops solve --cards 13 --out DIR
python training/train.py points
"""

import time
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
import torch
from samples import Samples, sample

import gops
from gops.rules import Ties
from gops.solver import Objective, Table, solve
from gops.solver.evaluator._network import FEATURES, HEADER, MAGIC, VERSION
from gops.solver.evaluator.shipped import DATA

SEED = 2026
DEPTH = 3
WIDTH = {"win": 192, "points": 96}
STEPS = {"win": 24_000, "points": 6000}
BATCH = 2048
ROUGH_SHARE = 0.88  # Of the steps, in bfloat16, which is three times as fast. Then float32.
HELD_OUT = 50_000

# The cards, the tie rule and the games to sample from each solve. Played to win, the 13-card table
# is given, because it takes long to make.
TABLE_GAMES = 40_000
SOLVES: dict[Objective, list[tuple[int, Ties, int]]] = {
    "win": [
        (8, "carry", 4000),
        (9, "discard", 4000),
        (9, "first", 4000),
        (10, "carry", 10_000),
        (11, "carry", 10_000),
        (11, "discard", 20_000),
        (11, "first", 20_000),
    ],
    "points": [
        (10, "carry", 2000),
        (10, "first", 2000),
        (12, "carry", 8000),
        (12, "first", 3000),
        (13, "discard", 8000),
    ],
}


class Evaluator(torch.nn.Module):
    """The network of _network.pyx."""

    def __init__(self, width: int) -> None:
        super().__init__()
        sizes = [FEATURES] + [width] * (DEPTH - 1)
        self.hidden = torch.nn.ModuleList(torch.nn.Linear(size, width) for size in sizes)
        self.output = torch.nn.Linear(width, 1, bias=False)

    def forward(self, units: torch.Tensor, rough: bool = False) -> torch.Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=rough):
            for layer in self.hidden:
                units = torch.relu(layer(units))
        sides = self.output(units.float())
        return torch.tanh(sides[:, 0, 0] - sides[:, 1, 0])

    def to_bytes(self) -> bytes:
        parts = [part for layer in self.hidden for part in (layer.weight.T, layer.bias)]
        weights = torch.cat([part.detach().reshape(-1) for part in (*parts, self.output.weight)])
        header = HEADER.pack(MAGIC, VERSION, FEATURES, self.output.in_features, DEPTH)
        return header + weights.numpy().astype("<f4").tobytes()


def gather(objective: Objective, table: Path | None, cache: Path) -> Iterator[Samples]:
    """The samples of each solve, which are kept in `cache` for the next run."""
    cache.mkdir(parents=True, exist_ok=True)
    sources = SOLVES[objective] + [(13, "carry", TABLE_GAMES)] * (table is not None)
    for index, (cards, ties, games) in enumerate(sources):
        path = cache / f"{objective}-{cards}-{ties}-{games}.npz"
        if not path.exists():
            click.echo(f"sampling {path.stem}")
            if index < len(SOLVES[objective]):
                values = solve(gops.Rules(cards=cards, ties=ties), objective, keep=True).table
                np.savez(path, *sample(values, games, SEED + index))
                del values  # Before the next solve needs the memory.
            else:
                np.savez(path, *sample(Table(table), games, SEED + index, together=games))
        yield tuple(np.load(path).values())


def fit(model: Evaluator, inputs: torch.Tensor, values: torch.Tensor, steps: int) -> None:
    order = torch.randperm(len(values))
    held_out, order = order[:HELD_OUT], order[HELD_OUT:]
    matrices = [layer.weight for layer in model.hidden]
    others = [layer.bias for layer in model.hidden] + [model.output.weight]
    optimisers = [
        torch.optim.Muon(matrices, lr=5e-3, weight_decay=0.01),
        torch.optim.AdamW(others, lr=2e-3, weight_decay=0),
    ]
    schedules = [torch.optim.lr_scheduler.LinearLR(each, 1, 0, steps) for each in optimisers]
    started = time.monotonic()
    for step in range(1, steps + 1):
        batch = order[torch.randint(len(order), (BATCH,))]
        estimates = model(inputs[batch].float(), rough=step < ROUGH_SHARE * steps)
        # A mix suffers from errors to first order, so large ones count less than squared.
        loss = torch.nn.functional.smooth_l1_loss(estimates, values[batch], beta=0.01)
        model.zero_grad()
        loss.backward()
        for stepper in (*optimisers, *schedules):
            stepper.step()
        if step % (steps // 10) == 0:
            with torch.no_grad():
                error = (model(inputs[held_out].float()) - values[held_out]).abs().mean()
            click.echo(f"step {step}: mean error {error:.5f}, {time.monotonic() - started:.0f} s")


@click.command()
@click.argument("objective", type=click.Choice(["win", "points"]))
@click.option("--table", type=click.Path(exists=True, path_type=Path), help="13 cards, carry, win.")
@click.option("--cache", type=click.Path(path_type=Path), default="build/samples")
@click.option("--steps", type=click.IntRange(10))
def main(objective: Objective, table: Path | None, cache: Path, steps: int | None) -> None:
    torch.manual_seed(SEED)
    torch.set_num_threads(1)  # The same sums in the same order, on any number of cores.
    inputs, values = (
        torch.from_numpy(np.concatenate(parts))
        for parts in zip(*gather(objective, table, cache), strict=True)
    )
    click.echo(f"{len(values):,} samples")
    model = Evaluator(WIDTH[objective])
    fit(model, inputs, values, steps or STEPS[objective])
    (DATA / f"{objective}.bin").write_bytes(model.to_bytes())


if __name__ == "__main__":
    main()
