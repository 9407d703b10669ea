"""Rebuilds an evaluator's weights from the solver's values. Needs the `train` extra.

python training/train.py win --table DIR    # DIR: gops solve --cards 13 --out DIR
python training/train.py points

Some games are sampled with the shipped evaluator, so fill the cache before changing its format.
"""

import time
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
import torch
from pytorch_optimizer import SOAP
from samples import Samples, join, sample

import gops
from gops.engine.rules import TIE_RULES, Ties
from gops.solver import Objective, Table, solve
from gops.solver.evaluator._network import FEATURES, HEADER, MAGIC, VERSION, inputs_after
from gops.solver.evaluator.shipped import DATA

SEED = 2026
DEPTH = 3
WIDTH = {"win": 256, "points": 128}
STEPS = {"win": 44_000, "points": 4000}
BATCH = 4096
WARM_UP = 200  # Steps.
ROUGH_SHARE = 0.93  # Of the steps, in bfloat16, which is twice as fast. Then float32.
HELD_OUT = 50_000
REPORTS = 40
CHUNK = 500_000
FEWEST_CARDS = {"win": 7, "points": 9}  # With fewer in hand, gops solves the position exactly.

# The cards, the tie rule and the games to sample from each solve. Played to win, the 13-card table
# is given, because it takes long to make.
TABLE_GAMES = 80_000
SOLVES: dict[Objective, list[tuple[int, Ties, int]]] = {
    "win": [
        (8, "carry", 4000),
        (9, "discard", 4000),
        (9, "first", 4000),
        (10, "carry", 5000),
        (11, "carry", 10_000),
        (11, "discard", 10_000),
        (11, "first", 10_000),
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
                units = units * units
        return torch.tanh(self.output(units.float())[:, 0])

    def to_bytes(self) -> bytes:
        parts = [part for layer in self.hidden for part in (layer.weight.T, layer.bias)]
        weights = torch.cat([part.detach().reshape(-1) for part in (*parts, self.output.weight)])
        header = HEADER.pack(MAGIC, VERSION, FEATURES, self.output.in_features, DEPTH)
        return header + weights.numpy().astype("<f4").tobytes()


def gather(objective: Objective, table: Path | None, cache: Path) -> Iterator[Samples]:
    """The samples of each solve, which are kept in `cache` for the next run."""
    cache.mkdir(parents=True, exist_ok=True)
    sources = list(SOLVES[objective])
    if table is not None:
        sources.append((13, "carry", TABLE_GAMES))
    for cards, ties, games in sources:
        path = cache / f"{objective}-{cards}-{ties}-{games}.npz"
        if not path.exists():
            click.echo(f"sampling {path.stem}")
            if (cards, ties, games) in SOLVES[objective]:
                values = solve(gops.Rules(cards=cards, ties=ties), objective, keep=True).table
            else:
                values = Table(table)
            seed = SEED, cards, games, TIE_RULES.index(ties)
            np.savez(path, *sample(values, games, FEWEST_CARDS[objective], seed))
            del values  # Before the next solve needs the memory.
        yield tuple(np.load(path).values())


def examples(samples: Samples, objective: Objective) -> tuple[torch.Tensor, torch.Tensor]:
    """The inputs, in half the memory, and the value to the side that they describe."""
    bids, values = samples
    inputs = torch.empty(len(values), FEATURES, dtype=torch.float16)
    sides = np.empty(len(values), np.int8)
    for start in range(0, len(values), CHUNK):
        chunk = slice(start, start + CHUNK)
        described, sides[chunk] = inputs_after(bids[chunk], objective == "win")
        inputs[chunk] = torch.from_numpy(described)
    return inputs, torch.from_numpy(values * sides)


def fit(model: Evaluator, inputs: torch.Tensor, values: torch.Tensor, steps: int) -> None:
    order = torch.randperm(len(values))
    held_out, order = order[:HELD_OUT], order[HELD_OUT:]
    optimiser = SOAP(
        model.parameters(),
        lr=4e-3,
        betas=(0.95, 0.99),
        weight_decay=0.003,
        precondition_frequency=40,
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / WARM_UP, 1 - step / steps)
    )
    started = time.monotonic()
    for step in range(1, steps + 1):
        batch = order[torch.randint(len(order), (BATCH,))]
        estimates = model(inputs.index_select(0, batch).float(), rough=step < ROUGH_SHARE * steps)
        # A mix suffers from errors to first order, so large ones count less than squared.
        loss = torch.nn.functional.smooth_l1_loss(estimates, values[batch], beta=0.01)
        model.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)  # Squares can run away.
        optimiser.step()
        schedule.step()
        if step % max(steps // REPORTS, 1) == 0:
            with torch.no_grad():
                error = (model(inputs[held_out].float()) - values[held_out]).abs().mean()
            click.echo(f"step {step}: mean error {error:.5f}, {time.monotonic() - started:.0f} s")


@click.command()
@click.argument("objective", type=click.Choice(["win", "points"]))
@click.option("--table", type=click.Path(exists=True, path_type=Path), help="13 cards, carry, win.")
@click.option("--cache", type=click.Path(path_type=Path), default="build/sampled-bids")
@click.option("--steps", type=click.IntRange(10))
def main(objective: Objective, table: Path | None, cache: Path, steps: int | None) -> None:
    torch.manual_seed(SEED)
    torch.set_num_threads(1)  # The same sums in the same order, on any number of cores.
    inputs, values = examples(join(list(gather(objective, table, cache))), objective)
    click.echo(f"{len(values):,} samples")
    model = Evaluator(WIDTH[objective])
    fit(model, inputs, values, steps or STEPS[objective])
    (DATA / f"{objective}.bin").write_bytes(model.to_bytes())


if __name__ == "__main__":
    main()
