"""What both examples end with: scores on the test split, and a match."""

import shlex
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np

Policy = Callable[[dict[str, Any], dict[str, Any]], int]
RIVALS = ["random", "baseline", "champion"]


def evaluate(env_id: str, options: dict[str, Any], policy: Policy, episodes: int = 100) -> None:
    """Prints the policy's mean score beside the built-in agents', on the same test maps."""
    with gym.make(env_id, split="test", **options).unwrapped as env:
        players = {name: lambda *_, name=name: env.expert_action(name) for name in RIVALS}
        for name, choose in {"policy": policy, **players}.items():
            endings = []
            for seed in range(episodes):
                observation, info = env.reset(seed=seed)
                while "score" not in info:
                    observation, *_, info = env.step(choose(observation, info))
                endings.append((info["score"], info["won"]))
            score, won = np.mean(endings, axis=0)
            print(f"{name:10} mean score {score:8.1f} (lower is better), won {won:.0%}", flush=True)


def match(env_id: str, options: dict[str, Any], out: Path, script: str) -> None:
    """Enters `script --serve` in a match on ten test maps. It needs the `fogwalk` command."""
    (out / "maps").mkdir(exist_ok=True)
    with gym.make(env_id, split="test", **options).unwrapped as env:
        for seed in range(10):
            env.reset(seed=seed)
            (out / "maps" / f"test-{seed}.txt").write_text(env.state().map)
    agents = [f"policy={shlex.join([sys.executable, script, '--serve'])}", *RIVALS]
    flags = [word for agent in agents for word in ("--agent", agent)]
    # PyTorch is slow to load, and the match cannot see that the weights have changed.
    flags += ["--startup-timeout", "60", "--again", "policy"]
    subprocess.run(["fogwalk", "match", out / "maps", *flags, "--out", out / "match"], check=True)
