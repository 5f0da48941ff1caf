import hashlib
import json
import re
from unittest.mock import ANY

import gymnasium as gym
import numpy as np
import pytest
from conftest import HOUSE
from gymnasium.utils.env_checker import check_env, data_equivalence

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
        if key in ("previous_action", "steps"):
            continue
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
        assert (first["previous_action"], first["steps"]) == (len(env.action_names), 0)
        for count, (action, seen, *_) in enumerate(steps, 1):
            assert (seen["previous_action"], seen["steps"]) == (action, count)

    function = """(fogwalk, texts) => texts.map((text) => {
        const { world, map, replay } = fogwalk.readReplay(text);
        const game = world.start(map, replay.seed, replay.rules);
        const seen = () => ({ ...world.brief(map), ...game.observation });
        const first = seen();
        const steps = replay.actions.split(",").map((action) => {
            const { reward, terminated, truncated } = game.step(action);
            return [seen(), reward, terminated, truncated];
        });
        return [first, ...steps, game.score];
    })"""
    assert ours == library(function, replays)
    assert json.loads(replays[0]).get("rules", {}) == rules


def test_a_reward_is_the_fall_in_score_from_its_own_step(house):
    env = house()
    env.reset()
    assert [env.step(action)[1] for action in (1, 4, 3, 5)] == [-1, 299, -1, 0]


@pytest.mark.parametrize(
    ("world", "options", "action", "last"),
    [
        ("maze", {"settings": {"steps": 3}}, 4, (-1, False, True, "unsolved", 6)),
        ("vacuum", {"settings": {"steps": 3}}, 4, (0, True, False, "working", ANY)),
        ("dungeon", {"size": 5, "settings": {"percent": 0}}, 4, (-2501, True, False, "exhausted", 5000)),
    ],
)
def test_only_a_limit_that_the_agent_is_not_told_truncates_and_it_costs_nothing(make, world, options, action, last):
    *_, reward, terminated, truncated, info = play(make(world, **options), 0, lambda: action)[1][-1]
    assert (reward, terminated, truncated, info["outcome"], info["score"]) == last


# If this fails, mend the code: never the digests. They are what `v0` means, from release 2.0.0 on.
RELEASED = {"maze": "c58ba659bfbffc2c", "vacuum": "5dd38301061d7daf", "dungeon": "ebfa866604c36316"}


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


@pytest.mark.parametrize("options", [{"size": 7}, {"size": 7, "hard": True, "family": "empty"}])
def test_no_test_maze_is_a_training_maze_shifted_round_its_borders(make, options):
    def centred(split, count):
        env = make("maze", split=split, **options)
        for seed in range(count):
            env.reset(seed=seed)
            state = env.state()
            cells = state.layers["wall"] + 2 * state.layers["treasure"]
            yield np.roll(cells, np.negative(state.position), (0, 1)).tobytes()

    assert not set(centred("train", 1000)) & set(centred("test", 200))


@pytest.mark.parametrize(
    ("world", "head", "drawings"),
    [
        ("maze", "MaxSteps = 9", ["@{}$ #", "$ #@{}", "@{}$##", "@{}$# #"]),
        ("vacuum", "MaxSteps = 9\nMaxBattery = 9", ["D{}1", "WD{}1W", "D{}1W7", "3 WD{}1"]),
    ],
)
def test_maps_that_differ_only_where_no_agent_can_tell_are_in_one_split(make, tmp_path, world, head, drawings):
    for gap in range(8):
        for number, drawing in enumerate(drawings):
            row = drawing.format(" " * gap)
            (tmp_path / f"{gap}-{number}").write_text(f"{gap}\n{head}\nRows = 1\nCols = {len(row)}\n{row}\n")
    env = make(world, maps=tmp_path)

    def titles(split):
        return {env.reset(seed=seed, options={"split": split}) and env.state().map[0] for seed in range(32)}

    assert sorted([*titles("train"), *titles("test")]) == list("01234567")


def test_the_options_of_a_reset_hold_for_that_episode(make, world):
    env, other = make(world, size=6), make(world, size=7, split="test")
    first = env.reset(seed=3)
    assert data_equivalence(env.reset(seed=3, options={"size": 7, "split": "test"}), other.reset(seed=3))
    assert env.state().map == other.state().map
    for options, message in [({"memory": 3}, "no option 'memory'"), ({"family": "castle"}, "castle")]:
        with pytest.raises((TypeError, ValueError), match=message):
            env.reset(options=options)
    assert env.reset() and env.state().layers["wall"].shape == (6, 6)
    assert data_equivalence(env.reset(seed=3), first)


def test_a_reset_can_put_files_in_place_of_the_generator_and_back(make, house, tmp_path, monkeypatch):
    generated, stored = make("vacuum", size=6), house()
    monkeypatch.chdir(tmp_path)
    assert generated.reset(options={"maps": "a.house"}) and generated.state().map == HOUSE
    assert stored.reset(options={"size": 6}) and stored.state().layers["wall"].shape == (6, 6)


def test_plays_a_users_own_maps_and_can_split_them(make, command, tmp_path):
    command("generate", "vacuum", "--count", "12", "--size", "6", "--seed", "1")

    def played(**options):
        env = make("vacuum", maps=tmp_path / "maps", **options)
        return {env.reset(seed=seed) and env.state().map for seed in range(12)}

    train, test = played(split="train"), played(split="test")
    assert played() == train | test == {path.read_text() for path in (tmp_path / "maps").iterdir()}
    assert not train & test


def test_an_illegal_move_fails_unless_it_is_to_be_wasted(house):
    env = house()
    assert env.reset()[1]["action_mask"].tolist() == [0, 1, 0, 0, 1, 1]
    assert env.step(0)[4]["outcome"] == "failed"

    env = house(illegal_moves="waste")
    env.reset()
    assert env.step(1)[4]["action_mask"].tolist() == [0, 0, 0, 1, 1, 0]
    steps = [env.step(action) for action in (0, 5, 1, 2, 0)]
    assert [(seen["previous_action"], over) for seen, _, over, *_ in steps] == [(4, False)] * 4 + [(4, True)]


def test_random_play_lasts_with_the_mask_or_with_wasted_steps(make):
    def mean_length(env, masked):
        env.action_space.seed(3)
        return np.mean([len(play(env, seed, None if masked else env.action_space.sample)[1]) for seed in range(40)])

    assert mean_length(make("vacuum", size=8), masked=False) < 5
    assert mean_length(make("vacuum", size=8), masked=True) > 15
    assert mean_length(make("vacuum", size=8, illegal_moves="waste"), masked=False) > 15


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
        ({"maps": "nowhere"}, "Cannot read .*nowhere"),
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
