import json
import shlex
import sys

POLICY = """
import zlib
import numpy as np

def policy(observation, info):
    # Any difference in the encoding would change what it plays.
    seen = [(key, type(value), np.asarray(value).tolist()) for key, value in (observation | info).items()]
    return zlib.crc32(str(seen).encode()) % (len(info["action_mask"]) - 1)
"""


def test_a_served_policy_plays_a_match_as_it_plays_the_environment(make, command, world, tmp_path):
    (tmp_path / "bot").mkdir()
    script = f"{POLICY}\nimport fogwalk\nfogwalk.serve(policy, memory=5, illegal_moves='waste', on_start=print)"
    (tmp_path / "bot" / "agent.py").write_text(script)
    # With no Otyughs there is no chance, in which the match's seed would differ from the environment's.
    command(
        "generate",
        world,
        "--count=2",
        "--seed=1",
        "--size=6",
        *(["--family=hunt"] if world == "dungeon" else ["--set=steps=80"]),
    )
    done = command("match", "maps", "--agent", f"bot={shlex.quote(sys.executable)} bot/agent.py", "--out", "out")
    assert done.returncode == 0, done.stderr

    scope = {}
    exec(POLICY, scope)
    env = make(world, maps=tmp_path / "maps", memory=5, illegal_moves="waste")
    results = [json.loads(line) for line in (tmp_path / "out" / "results.jsonl").read_text().splitlines()]
    assert len(results) == 2
    for seed, result in enumerate(results):
        observation, info = env.reset(seed=seed)
        while "score" not in info:
            observation, *_, info = env.step(scope["policy"](observation, info))
        env.save_replay(tmp_path / "own.json")
        own, served = (json.loads((tmp_path / path).read_text()) for path in ("own.json", f"out/{result['replay']}"))
        assert (served["actions"], served["ending"]) == (own["actions"], own["ending"])


def test_hunt_finds_the_fault_of_a_policy_that_takes_only_the_observation(command, tmp_path):
    (tmp_path / "agent.py").write_text("import fogwalk\nfogwalk.serve(lambda observation: 9)")
    done = command("hunt", "maze", "--agent", f"{shlex.quote(sys.executable)} agent.py", "--games", "1")
    assert done.returncode == 1
    assert "9 is not an action" in done.stdout
