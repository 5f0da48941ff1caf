"""A network imitates the vacuum champion, by DAgger. Run it to train, or with --serve to play.

In DAgger the learner plays, and the expert says what it should have done in the states that it reached.
"""

import sys
from pathlib import Path
from typing import Any

import fogwalk
import gymnasium as gym
import numpy as np
import report
import torch
from torch import nn

ENV = "fogwalk/Vacuum-v0"
MEMORY = 11
OPTIONS = {"size": 8, "memory": MEMORY}
OUT = Path("imitation-run")
GAMES, ROUNDS, STEPS, UPDATES = 128, 8, 120, 600


def features(observation: dict[str, Any]) -> torch.Tensor:
    """For one observation or a batch."""
    visits, wall, dirt, dock, distance = np.moveaxis(observation["memory"].astype(np.float32), -3, 0)
    home = distance[..., MEMORY // 2, MEMORY // 2, None]
    floor = (distance > 0) | (dock > 0)
    layers = [floor & (visits == 0), wall, dirt > 0, dock, floor * np.clip(home[..., None] - distance, -1, 1)]
    battery, steps_left = observation["battery"], observation["max_steps"] - observation["steps"]
    spare = np.minimum(battery, steps_left) - home
    gauges = [battery / observation["max_battery"], np.minimum(spare, 20) / 20]
    gauges += [layers[0].any((-2, -1))[..., None], layers[2].any((-2, -1))[..., None]]
    # Turning for home in time is rare in the data, and a game depends on it, so these few inputs are made loud.
    gauges += [5.0 * (np.maximum(spare, -1) == level) for level in (-1, 0, 1, 2)]
    centre = layers[-1][..., MEMORY // 2 - 1 : MEMORY // 2 + 2, MEMORY // 2 - 1 : MEMORY // 2 + 2]
    layers.append(5 * centre * np.isin(spare, (0, 1))[..., None])
    parts = [layer.reshape(*home.shape[:-1], -1) for layer in layers]
    return torch.tensor(np.concatenate([*parts, *gauges], axis=-1), dtype=torch.float32)


torch.manual_seed(0)
network = nn.Sequential(
    nn.Linear(5 * MEMORY**2 + 17, 128), nn.ReLU(), nn.Linear(128, 128), nn.ReLU(), nn.Linear(128, 6)
)


@torch.no_grad()
def policy(observation: dict[str, Any], info: dict[str, Any]) -> Any:
    logits = network(features(observation)).masked_fill(torch.tensor(info["action_mask"] == 0), -torch.inf)
    # Sampling, a little sharpened, gets it out of loops that its best guesses alone would repeat.
    return torch.distributions.Categorical(logits=3 * logits).sample().numpy()


def train() -> None:
    envs = gym.make_vec(ENV, GAMES, **OPTIONS)
    optimiser = torch.optim.Adam(network.parameters(), 1e-3)
    inputs, labels = [], []
    observation, info = envs.reset(seed=0)
    over = np.zeros(GAMES, bool)
    for number in range(ROUNDS):
        for _ in range(STEPS):
            expert = envs.expert_action()
            inputs.append(features(observation)[~over])
            labels.append(torch.tensor(expert[~over]))
            obeyed = envs.np_random.random(GAMES) < 0.5**number
            observation, _, terminated, truncated, info = envs.step(np.where(obeyed, expert, policy(observation, info)))
            over = terminated | truncated
        inputs, labels = [torch.cat(inputs)], [torch.cat(labels)]
        for batch in torch.randint(len(labels[0]), (UPDATES, 256)):
            loss = nn.functional.cross_entropy(network(inputs[0][batch]), labels[0][batch])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
        print(f"round {number + 1}: {len(labels[0]):,} states, loss {loss.item():.2f}", flush=True)
    envs.close()


if __name__ == "__main__":
    torch.set_num_threads(1)
    if "--serve" in sys.argv:
        network.load_state_dict(torch.load(OUT / "model.pt"))
        fogwalk.serve(policy, memory=MEMORY, on_start=torch.manual_seed)
    else:
        train()
        OUT.mkdir(exist_ok=True)
        torch.save(network.state_dict(), OUT / "model.pt")
        report.evaluate(ENV, OPTIONS, policy)
        report.match(ENV, OPTIONS, OUT, __file__)
