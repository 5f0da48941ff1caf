"""A policy at the agent's end of the protocol."""

import contextlib
import inspect
import sys
from collections.abc import Callable
from typing import Any, SupportsIndex

from fogwalk._engine import SEE, Engine
from fogwalk._layout import Layout, Observation
from fogwalk._options import IllegalMoves, encoding_options

Policy = Callable[[Observation], SupportsIndex] | Callable[[Observation, dict[str, Any]], SupportsIndex]


def serve(
    policy: Policy,
    *,
    memory: int | None = None,
    illegal_moves: IllegalMoves = "fail",
    on_start: Callable[[int], object] | None = None,
) -> None:
    """Plays for ``fogwalk match``, ``hunt`` or any other referee on standard input and output, until the input ends.

    ``policy`` takes the observation, or the observation and the info, just as an environment with the same ``memory``
    and ``illegal_moves`` gives them. ``on_start`` is called before each game, with the seed for the policy's own
    choices. What either prints goes to standard error.
    """
    options = encoding_options(memory, illegal_moves)
    parameters = inspect.signature(policy).parameters.values()
    takes_info = sum(each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD for each in parameters) > 1
    act: Callable[..., SupportsIndex] = policy
    answers = sys.stdout
    layout = None
    with contextlib.closing(Engine()) as engine, contextlib.redirect_stdout(sys.stderr):
        for line in sys.stdin:
            word, *pairs = line.split() or [""]
            if word == "start":
                layout = Layout(engine.call(0, "start", line, options))
                if on_start:
                    on_start(next((int(pair.removeprefix("seed=")) for pair in pairs if pair.startswith("seed=")), 0))
            elif word == "see":
                if layout is None:
                    raise ValueError('"see" came before "start".')
                observation, mask, _ = layout.unpack(engine.exchange(0, SEE, line.encode()))
                action = act(observation, {"action_mask": mask}) if takes_info else act(observation)
                print(engine.call(0, "answer", layout.checked(action)), file=answers, flush=True)
