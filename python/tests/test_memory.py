import numpy as np
from gymnasium.utils.env_checker import data_equivalence


def test_the_memory_is_centred_on_the_agent(house):
    env = house(memory=3)
    env.reset()
    observation = env.step(1)[0]
    assert dict(zip(env.memory_layers, observation["memory"].tolist(), strict=True)) == {
        "visits": [[0, 0, 0], [1, 1, 0], [0, 0, 0]],
        "wall": [[1, 1, 0], [0, 0, 1], [1, 1, 0]],
        "dirt": [[0, 0, 0], [0, 2, 0], [0, 0, 0]],
        "dock": [[0, 0, 0], [1, 0, 0], [0, 0, 0]],
        "distance": [[0, 0, 0], [0, 1, 0], [0, 0, 0]],
    }
    assert observation["steps"] == 1


def test_the_memory_is_true_of_the_map(make, world):
    env = make(world, size=9, memory=5, **({"family": "wrapping"} if world == "dungeon" else {}))
    env.action_space.seed(4)
    checked = 0
    for seed in range(20):
        observation, info = env.reset(seed=seed)
        for _ in range(30):
            state = env.state()
            rows, cols = ((centre + np.arange(-2, 3)) % 9 for centre in state.position)
            layers = dict(zip(env.memory_layers, observation["memory"], strict=True))
            around = {name: layer[np.ix_(rows, cols)] for name, layer in state.layers.items()}
            known, truth = (
                (layers["east"], around["passages"] & 2) if world == "dungeon" else (layers["wall"], around["wall"])
            )
            assert truth[known > 0].all()
            assert around["sensed"][layers["visits"] > 0].all()
            checked += known.sum()
            observation, _, terminated, truncated, info = env.step(env.action_space.sample(info["action_mask"]))
            if terminated or truncated:
                break
    assert checked > 100


def test_the_memory_is_the_same_on_maps_that_differ_only_where_nothing_was_sensed(make, tmp_path):
    episodes = []
    for rest in ("9 \n 5 5\n", "W1\nW3WW\n"):
        (tmp_path / "a.house").write_text(f"T\nMaxSteps = 9\nMaxBattery = 9\nRows = 4\nCols = 5\nD1  7\n    2\n{rest}")
        env = make("vacuum", maps=tmp_path / "a.house", memory=9)
        episodes.append([(result[0], result[-1]) for result in (env.reset(), *map(env.step, (1, 4, 1, 3)))])
    assert data_equivalence(*episodes, exact=True)
