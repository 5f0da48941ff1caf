import hashlib
import json
import re

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

HOUSE = "T\nMaxSteps = 6\nMaxBattery = 20\nRows = 1\nCols = 3\nD2W\n"
ENUMS = {
    "event": ["start", "moved", "escaped", "bumped", "picked", "miss", "wounded", "killed", "empty"],
    "smell": ["none", "faint", "pungent"],
}


def play(env, seed=None, choose=None):
    """One episode's first observation and its steps. By default it takes random actions within the mask."""
    first, info = env.reset(seed=seed)
    steps = []
    while not steps or not (steps[-1][3] or steps[-1][4]):
        action = choose() if choose else env.action_space.sample(info["action_mask"])
        steps.append((int(action), *env.step(action)))
        info = steps[-1][-1]
    return first, steps


def decoded(observation):
    """An observation in the library's terms."""
    values = {}
    for key, value in observation.items():
        if key in ("walls", "exits"):
            value = "".join(side for side, present in zip("NESW", value, strict=True) if present)
        elif key in ENUMS:
            value = ENUMS[key][value]
        else:
            value = int(np.sum(value))
        values[re.sub("_(.)", lambda match: match[1].upper(), key)] = value
    return values


@pytest.mark.parametrize("options", [{}, {"memory": 5, "illegal_moves": "waste", "hard": True}])
def test_passes_gymnasiums_checks_with_no_warning(make, world, options):
    check_env(make(world, **options))


def test_episodes_are_the_librarys_step_for_step(make, library, world, tmp_path):
    rules = {"maze": {}, "vacuum": {"charge": "1/7"}, "dungeon": {"arrows": 5}}[world]
    # With so few maps, most episodes are played on a game that has been used before.
    env = make(world, size=6, num_maps=2, rules=rules)
    env.action_space.seed(1)
    ours, replays = [], []
    for seed in [0, *[None] * 29]:
        first, steps = play(env, seed, env.action_space.sample if len(ours) % 3 == 0 else None)
        env.save_replay(tmp_path / "game.json")
        replays.append((tmp_path / "game.json").read_text())
        ours.append([decoded(first), *([decoded(seen), *rest] for _, seen, *rest, _ in steps), steps[-1][-1]["score"]])
        assert [env.action_names[action] for action, *_ in steps] == json.loads(replays[-1])["actions"].split(",")

    function = """(fogwalk, texts) => texts.map((text) => {
        const { world, map, replay } = fogwalk.readReplay(text);
        const game = world.start(map, replay.seed, replay.rules);
        const seen = () => ({ ...world.brief(map), ...game.observation });
        const [first, opening] = [seen(), game.score];
        const steps = replay.actions.split(",").map((action, index) => {
            const { reward, terminated, truncated } = game.step(action);
            return [seen(), index === 0 ? reward - opening : reward, terminated, truncated];
        });
        return [first, ...steps, game.score];
    })"""
    assert ours == library(function, replays)
    assert json.loads(replays[0]).get("rules", {}) == rules


def test_the_return_is_minus_the_score(make, world):
    env = make(world, size=6)
    env.action_space.seed(2)
    for seed in range(10):
        _, steps = play(env, seed)
        assert sum(reward for _, _, reward, *_ in steps) == -steps[-1][-1]["score"]


# If this fails, mend the code: never the digests. They are what `v0` means.
RELEASED = {"maze": "bd9b417c7b95eeec", "vacuum": "67c0eb2d51d02266", "dungeon": "7af6a100fad5a6d2"}


def test_a_seed_gives_the_episodes_that_it_always_has(make, world, tmp_path):
    digest = hashlib.sha256()
    for options in [{}, {"split": "test", "size": 7, "memory": 3}]:
        env = make(world, **options)
        for seed in (0, None, None, 2**40, None):
            observation, info = env.reset(seed=seed)
            for turn in range(20):
                digest.update(str([(key, np.asarray(value).tolist()) for key, value in observation.items()]).encode())
                allowed = np.flatnonzero(info["action_mask"])
                observation, _, terminated, truncated, info = env.step(allowed[turn * 7 % len(allowed)])
                if terminated or truncated:
                    break
            env.save_replay(tmp_path / "game.json")
            replay = json.loads((tmp_path / "game.json").read_text())
            digest.update(str([replay[key] for key in ("map", "seed", "actions")]).encode())
    assert digest.hexdigest()[:16] == RELEASED[world]


def test_the_splits_share_no_map_even_where_seeds_often_give_the_same(make):
    def drawings(split):
        env = make("maze", family="perfect", size=5, split=split)
        return [env.reset(seed=seed) and env.state().map.split("\n", 1)[1] for seed in range(300)]

    train, test = drawings("train"), drawings("test")
    assert 20 < len(set(train)) < len(train)
    assert not set(train) & set(test)


def test_plays_a_users_own_maps_and_can_split_them(make, command, tmp_path):
    command("generate", "vacuum", "--count", "12", "--size", "6")

    def played(**options):
        env = make("vacuum", maps=tmp_path / "maps", **options)
        return {env.reset(seed=seed) and env.state().map for seed in range(12)}

    train, test = played(split="train"), played(split="test")
    assert played() == train | test == {path.read_text() for path in (tmp_path / "maps").iterdir()}
    assert not train & test


@pytest.fixture
def house(make, tmp_path):
    (tmp_path / "a.house").write_text(HOUSE)
    return lambda **options: make("vacuum", maps=[tmp_path / "a.house"], **options)


def test_an_illegal_move_fails_unless_it_is_to_be_wasted(house):
    env = house()
    assert env.reset()[1]["action_mask"].tolist() == [0, 1, 0, 0, 1, 1]
    assert env.step(0)[4]["outcome"] == "failed"

    env = house(illegal_moves="waste")
    env.reset()
    assert env.step(1)[4]["action_mask"].tolist() == [0, 0, 0, 1, 1, 0]
    ends = [env.step(action)[2:4] for action in (0, 5, 1, 2, 0)]
    assert ends == [(False, False)] * 4 + [(False, True)]


def test_random_play_lasts_with_the_mask_or_with_wasted_steps(make):
    def mean_length(env, masked):
        env.action_space.seed(3)
        return np.mean([len(play(env, seed, None if masked else env.action_space.sample)[1]) for seed in range(40)])

    assert mean_length(make("vacuum", size=8), masked=False) < 5
    assert mean_length(make("vacuum", size=8), masked=True) > 15
    assert mean_length(make("vacuum", size=8, illegal_moves="waste"), masked=False) > 15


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
    for seed in range(8):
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


def test_the_expert_plays_as_the_champion_does(make, library, world, tmp_path):
    env = make(world, size=6)
    play(env, 5, env.expert_action)
    env.save_replay(tmp_path / "game.json")
    text = (tmp_path / "game.json").read_text()
    function = """(fogwalk, text) => {
        const { world, map, replay: { seed } } = fogwalk.readReplay(text);
        return fogwalk.play(world, map, world.agents.champion, { seed, record: "" }).replay.actions;
    }"""
    assert json.loads(text)["actions"] == library(function, text)


def test_the_expert_takes_over_from_random_play(make, world):
    env = make(world, size=6, **({"family": "hunt"} if world == "dungeon" else {}))
    env.action_space.seed(6)
    taken_over = 0
    for seed in range(8):
        _, info = env.reset(seed=seed)
        for turn in range(5000):
            action = env.action_space.sample(info["action_mask"]) if turn < 4 else env.expert_action()
            *_, terminated, truncated, info = env.step(action)
            if terminated or truncated:
                break
        assert turn < 4 or info["won"]
        taken_over += turn >= 4
    assert taken_over > 2


def test_shows_the_true_map_and_saves_a_replay_for_view(house, command, tmp_path):
    env = house(render_mode="ansi")
    env.reset()
    assert env.render() == "@ 2 #\n"
    for action in (1, 4):
        env.step(action)
    state = env.state()
    assert (state.map, state.position, state.layers["dirt"].tolist()) == (HOUSE, (0, 1), [[0, 1, 0]])
    env.save_replay(tmp_path / "game.json")
    assert command("view", "game.json", "--no-open").returncode == 0
    with pytest.raises(ValueError, match="is not an earlier replay"):
        env.save_replay(tmp_path / "a.house")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"family": "castle"}, 'no house family "castle"'),
        ({"size": 2}, "size must be a whole number from 5"),
        ({"size": "7"}, "size must be a whole number"),
        ({"memory": 4}, "memory must be odd"),
        ({"split": "validation"}, "'train' or 'test'"),
        ({"rules": {"arrows": 1}}, "charge"),
        ({"settings": {"walls": 1}}, "steps or battery"),
        ({"maps": "nowhere"}, "Cannot read nowhere"),
        ({"maps": [], "size": 9}, "size is for generated maps"),
        ({"maps": []}, "names no map"),
        ({"maps": __file__}, "test_environment.py:"),
        ({"colour": 1}, "no option 'colour'"),
    ],
)
def test_refuses_a_bad_option_at_once(make, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        make("vacuum", **options)


def test_refuses_a_bad_action_and_plays_on(house):
    env = house()
    with pytest.raises(gym.error.ResetNeeded):
        env.step(0)
    env.reset()
    for action in (6, -1, 1.0, "N", None):
        with pytest.raises(ValueError, match=r"is not an action.*0 \(N\)"):
            env.step(action)
    assert env.step(5)[2]
    with pytest.raises(gym.error.ResetNeeded):
        env.step(4)
