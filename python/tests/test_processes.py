import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import fogwalk
import pytest

START = """
import os, time, gymnasium, fogwalk
env = gymnasium.make("fogwalk/Maze-v0").unwrapped
env.reset()
print(env._batch._engine._process.pid, flush=True)
"""


def pid_of(env):
    return env._batch._engine._process.pid


def ends(pid):
    for _ in range(1000):
        state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
        if not state.strip() or state.startswith("Z"):
            return True
        time.sleep(0.02)
    return False


def test_close_ends_the_engine(make):
    env = make("maze")
    env.close()
    assert ends(pid_of(env))
    with pytest.raises(fogwalk.EngineError, match="closed"):
        env.reset()


def test_exit_ends_the_engine():
    assert ends(int(subprocess.run([sys.executable, "-c", START], capture_output=True, check=True).stdout))


def test_a_kill_ends_the_engine_though_a_forked_child_lives_on():
    script = f"{START}\nif child := os.fork(): print(child, flush=True)\ntime.sleep(60)"
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as python:
        engine, child = int(python.stdout.readline()), int(python.stdout.readline())
        python.kill()
        try:
            assert ends(engine)
        finally:
            os.kill(child, signal.SIGKILL)


def test_an_engine_that_dies_is_named(make):
    env = make("maze")
    env.reset()
    os.kill(pid_of(env), signal.SIGKILL)
    for _ in range(2):
        with pytest.raises(fogwalk.EngineError, match="killed by signal 9"):
            env.step(0)


@pytest.mark.parametrize(("version", "message"), [(None, "there is no `node`"), ("v18.20.4", r"node is v18\.20\.4")])
def test_a_missing_or_old_node_is_named(make, monkeypatch, tmp_path, version, message):
    if version:
        Path(tmp_path, "node").write_text(f"#!/bin/sh\necho {version}\n")
        Path(tmp_path, "node").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(fogwalk.EngineError, match=f"needs Node 20.19.*{message}"):
        make("maze")


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")
@pytest.mark.parametrize("context", ["fork", "spawn"])
def test_works_in_subprocess_workers(make, context):
    workers = make("dungeon", 2, vectorization_mode="async", vector_kwargs={"context": context})
    native = make("dungeon", 2)
    assert workers.reset(seed=3)[0]["rows"].tolist() == native.reset(seed=3)[0]["rows"].tolist()
    assert workers.step([0, 1])[1].tolist() == native.step([0, 1])[1].tolist()
