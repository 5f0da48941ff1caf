"""Stable-Baselines3's PPO learns to search small mazes."""

from typing import Any

import fogwalk
import gymnasium as gym
import numpy as np
import report
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

ENV = "fogwalk/Maze-v0"
MEMORY = 7
CENTRE = MEMORY // 2
# These mazes have a wall all round. Where a maze wraps, walking straight on would find new cells for ever.
OPTIONS = {"family": "perfect", "size": 11, "settings": {"steps": 250}, "memory": MEMORY}
MODEL = "ppo-model.zip"
# For each heading, the order of the window's cells that puts that heading at the top.
TURNED = np.array([np.rot90(np.arange(MEMORY**2).reshape(MEMORY, MEMORY), turns).ravel() for turns in range(4)])


def heading(observation: dict[str, Any]) -> Any:
    """The way that the last move was aimed. The four moves are numbered clockwise."""
    return observation["previous_action"] % 4


def features(observation: dict[str, Any]) -> np.ndarray:
    """The window as the player faces it, so that what is learnt for one heading holds for all four."""
    window = observation["memory"].reshape(-1, 3, MEMORY**2).astype(np.float32)
    window = np.take_along_axis(window, TURNED[heading(observation)].reshape(-1, 1, MEMORY**2), axis=2)
    visits, walls = window[:, 0], window[:, 1]
    floor = visits > 0
    busier = np.clip(visits - visits[:, MEMORY**2 // 2, None], -2, 2) * floor
    return np.concatenate([floor, walls, busier], axis=1)


class Explorer(gym.Wrapper[Any, Any, Any, Any]):
    """Takes turns (ahead, right, back, left) for actions, and pays 1 for each cell that is entered for the first time.

    The treasure alone is too rare to learn from. It may lie in any cell, so to enter new cells soon is to find it soon.
    """

    observation_space = gym.spaces.Box(-2, 2, (3 * MEMORY**2,))
    action_space = gym.spaces.Discrete(4)

    def reset(self, **arguments: Any) -> tuple[np.ndarray, dict[str, Any]]:
        self.seen, info = self.env.reset(**arguments)
        return features(self.seen)[0], info

    def step(self, turn: int) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        self.seen, _, terminated, truncated, info = self.env.step((heading(self.seen) + turn) % 4)
        new = not self.seen["wall"] and self.seen["memory"][0, CENTRE, CENTRE] == 1
        return features(self.seen)[0], float(new), terminated, truncated, info


def train(seed: int, steps: int) -> PPO:
    envs = make_vec_env(ENV, 16, seed, env_kwargs=OPTIONS, wrapper_class=Explorer)
    settings = {"n_steps": 128, "batch_size": 256, "n_epochs": 4, "gamma": 0.9, "gae_lambda": 0.8, "ent_coef": 0.01}
    network = {"net_arch": [128, 64], "activation_fn": torch.nn.ReLU}
    model = PPO("MlpPolicy", envs, lambda left: 2e-3 * left, policy_kwargs=network, seed=seed, **settings)
    model.learn(steps)
    envs.close()
    return model


def policy(model: PPO, observation: dict[str, Any]) -> np.ndarray:
    """For one observation or a batch, it gives a batch of actions."""
    return (heading(observation) + model.predict(features(observation))[0]) % 4


if __name__ == "__main__":
    arguments = report.arguments(__doc__, steps=300_000)
    torch.set_num_threads(1)
    if arguments.serve:
        model = PPO.load(MODEL)
        fogwalk.serve(lambda seen: policy(model, seen)[0], memory=MEMORY, on_start=torch.manual_seed)
    else:
        model = train(arguments.seed, arguments.steps)
        model.save(MODEL)
        report.evaluate(ENV, OPTIONS, lambda seen: policy(model, seen))
