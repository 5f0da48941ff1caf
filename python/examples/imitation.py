"""A network learns to clean houses by imitating the vacuum champion.

The method is DAgger: the learner plays, and the teacher says what it should have done in the states that it reached.
`survey` is not learnt: it works out distances, and rules out foolish actions. The network chooses among the actions
that are left: where to go, when to clean, when to turn for home, and how long to charge.
"""

import math
from typing import Any

import fogwalk
import gymnasium as gym
import numpy as np
import report
import torch
from torch import nn

ENV = "fogwalk/Vacuum-v0"
SIZE = 8
# From any cell, the window must hold all the floor within the house's outer walls.
MEMORY = 2 * SIZE - 5
CENTRE = MEMORY // 2
OPTIONS = {"size": SIZE, "memory": MEMORY}
MODEL = "imitation-model.pt"
# A round plays this many games for this many turns, and then makes this many updates.
GAMES, TURNS, UPDATES = 64, 150, 800
# Where the actions N, E, S, W and s lead, in the window.
ROWS, COLS = CENTRE + np.array([[-1, 0, 1, 0, 0], [0, 1, 0, -1, 0]])
FAR, INPUTS = 100, 27


def beside(cells: np.ndarray) -> np.ndarray:
    """The four neighbours' values, along a new first axis."""
    return np.stack([np.roll(cells, shift, axis) for shift in (1, -1) for axis in (-1, -2)])


def distances(goals: np.ndarray, floor: np.ndarray) -> np.ndarray:
    """The fewest moves over known floor from each cell to a goal."""
    moves = np.where(goals, 0, FAR).astype(np.int8)
    while not np.array_equal(moves, nearer := np.where(floor, np.minimum(moves, beside(moves).min(0) + 1), FAR)):
        moves = nearer
    return moves


def survey(observation: dict[str, Any]) -> tuple[torch.Tensor, torch.Tensor]:
    """For a batch of observations, the inputs for each of the five steps, and which of the six actions are allowed."""
    visits, _, dirt, dock, distance = observation["memory"].reshape(-1, 5, MEMORY, MEMORY).swapaxes(0, 1)
    floor = (distance > 0) | (dock > 0)
    unseen, dirty = floor & (visits == 0), dirt > 0
    goals = np.stack([dock > 0, unseen, dirty, unseen | dirty])
    home, *_, work = moves = distances(goals, floor)[..., ROWS, COLS].astype(int)
    battery, capacity = (observation[key].reshape(-1, 1) for key in ("battery", "max_battery"))
    steps_left = (observation["max_steps"] - observation["steps"]).reshape(-1, 1)
    spare = np.minimum(battery, steps_left) - 1 - home
    docked, on_dirt = home[:, 4:] == 0, dirty[:, CENTRE, CENTRE, None]
    done = (work[:, 4:] == FAR) | (steps_left < 2)

    # Never go where the battery cannot bring the robot back from, stay for nothing, or finish with work to do.
    allowed = np.hstack([floor[:, ROWS, COLS] & (spare >= 0), docked & done])
    allowed[:, 4:5] = np.where(docked, (battery < capacity) | ~allowed.any(1, keepdims=True), on_dirt & allowed[:, 4:5])
    allowed[:, :5] &= ~(docked & done)

    nearer = np.clip(moves[..., 4:] - moves, -1, 1)
    open_sides = beside(unseen | dirty).sum(0)[:, ROWS, COLS]
    inputs = [*nearer, *np.minimum(moves, 12) / 6, *(moves == 0), *(moves == FAR), open_sides / 2, np.arange(5) == 4]
    inputs += [np.clip(spare, -1, 20) / 10, np.clip(spare - 2 * work, -5, 5) / 5, battery / capacity, docked, on_dirt]
    inputs += [dirt[:, ROWS, COLS] / 5, np.clip((battery - dirt.sum((1, 2))[:, None]) / 20, -2, 2)]
    inputs += [unseen.sum((1, 2))[:, None] / 5, dirty.sum((1, 2))[:, None] / 5]
    return torch.tensor(np.stack(np.broadcast_arrays(*inputs), -1), dtype=torch.float32), torch.tensor(allowed)


def logits(network: nn.Module, inputs: torch.Tensor, allowed: torch.Tensor) -> torch.Tensor:
    """One network rates each step, so that what is learnt for one direction holds for all."""
    return nn.functional.pad(network(inputs)[..., 0], (0, 1)).masked_fill(~allowed, -torch.inf)


@torch.no_grad()
def choose(network: nn.Module, inputs: torch.Tensor, allowed: torch.Tensor) -> np.ndarray:
    # Sampling, somewhat sharpened, gets it out of loops that its best guesses alone would repeat.
    return torch.distributions.Categorical(logits=4 * logits(network, inputs, allowed)).sample().numpy()


def train(network: nn.Module, seed: int, steps: int) -> None:
    envs = gym.make_vec(ENV, GAMES, **OPTIONS)
    optimiser = torch.optim.Adam(network.parameters(), 2e-3)
    lessons = []
    observation, _ = envs.reset(seed=seed * GAMES)
    over = np.zeros(GAMES, bool)
    for number in range(math.ceil(steps / (GAMES * TURNS))):
        for _ in range(TURNS):
            inputs, allowed = survey(observation)
            advice = envs.expert_action("champion")
            useful = ~over & allowed.numpy()[np.arange(GAMES), advice]
            lessons.append((inputs[useful], allowed[useful], torch.tensor(advice[useful])))
            obeyed = envs.np_random.random(GAMES) < 0.5**number
            actions = np.where(obeyed, advice, choose(network, inputs, allowed))
            observation, _, terminated, truncated, _ = envs.step(actions)
            over = terminated | truncated
        inputs, allowed, labels = map(torch.cat, zip(*lessons, strict=True))
        for batch in torch.randint(len(labels), (UPDATES, 256)):
            loss = nn.functional.cross_entropy(logits(network, inputs[batch], allowed[batch]), labels[batch])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
        print(f"round {number + 1}: {len(labels):,} states, loss {loss.item():.2f}", flush=True)
    envs.close()


if __name__ == "__main__":
    arguments = report.arguments(__doc__, steps=57_600)
    torch.set_num_threads(1)
    torch.manual_seed(arguments.seed)
    network = nn.Sequential(nn.Linear(INPUTS, 64), nn.ReLU(), nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, 1))
    if arguments.serve:
        network.load_state_dict(torch.load(MODEL))
        fogwalk.serve(lambda seen: choose(network, *survey(seen))[0], memory=MEMORY, on_start=torch.manual_seed)
    else:
        train(network, arguments.seed, arguments.steps)
        torch.save(network.state_dict(), MODEL)
        report.evaluate(ENV, OPTIONS, lambda seen: choose(network, *survey(seen)))
