"""The Node process that holds the rules, and the requests that pass to it."""

import contextlib
import functools
import itertools
import json
import os
import re
import shutil
import struct
import subprocess
import tempfile
import threading
import weakref
from pathlib import Path
from typing import IO, Any, NoReturn, cast

# The kinds of request, as in src/gym/engine.ts.
STEP, RESET, CALL, SEE, PICTURE = range(5)
_OK, _BAD_INPUT = range(2)

_REQUEST, _REPLY = struct.Struct("=iii4x"), struct.Struct("=ii")
_OLDEST_NODE = (20, 19)
_NEED = f"fogwalk needs Node {_OLDEST_NODE[0]}.{_OLDEST_NODE[1]} or later on the PATH"


class EngineError(RuntimeError):
    """The engine cannot start, or has stopped."""


@functools.cache
def _checked_node(node: str | None) -> str:
    if node is None:
        raise EngineError(f"{_NEED}, and there is no `node`. Install it from nodejs.org, or as conda-forge's nodejs.")
    try:
        printed = subprocess.run([node, "--version"], stdin=subprocess.DEVNULL, capture_output=True, text=True).stdout
    except OSError as error:
        raise EngineError(f"{_NEED}, and {node} cannot be run: {error.strerror}.") from None
    if tuple(map(int, re.findall(r"\d+", printed))) < _OLDEST_NODE:
        raise EngineError(f"{_NEED}, but {node} is {printed.strip() or 'of no known version'}.")
    return node


def _stop(process: "subprocess.Popen[bytes]", files: list[IO[bytes]]) -> None:
    process.kill()
    process.wait()
    for file in files:
        with contextlib.suppress(BrokenPipeError):
            file.close()


class Engine:
    """One child process. It ends when its input does, so it does not outlive even a kill of this one."""

    def __init__(self, pipe_bytes: int = -1) -> None:
        command = [_checked_node(shutil.which("node")), str(Path(__file__).with_name("engine.cjs"))]
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (it lasts as long as the process)
        # A session of its own keeps Ctrl-C from it, so that interrupting a notebook's cell does not end it.
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            start_new_session=True,
            pipesize=pipe_bytes,
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        self._finalizer = weakref.finalize(self, _stop, self._process, [self._requests, self._replies, self._log])
        self._unusable: str | None = None
        # An environment's copies share its engine, and may be used in several threads.
        self._lock = threading.Lock()
        self._numbers = itertools.count()
        self._batches: set[int] = set()
        self._released: list[int] = []
        _running.add(self)

    def reserve(self) -> int:
        """A number for a batch of games. The process ends when every number has been released."""
        batch = next(self._numbers)
        self._batches.add(batch)
        return batch

    def release(self, batch: int) -> None:
        # The garbage collector may call this in the middle of a request, so the engine is told with the next copy.
        self._released.append(batch)
        self._batches.remove(batch)
        if not self._batches:
            self.close()

    def copy(self, original: int, batch: int) -> None:
        released, self._released = self._released, []
        self.call(batch, "copy", original, released)

    def exchange(self, batch: int, kind: int, body: bytes) -> bytearray:
        """Sends a request and returns the reply's bytes. Raises ``ValueError`` where the engine refuses the input."""
        with self._lock:
            if self._unusable:
                raise EngineError(self._unusable)
            try:
                self._requests.write(_REQUEST.pack(kind, batch, len(body)) + body)
                self._requests.flush()
                status, length = _REPLY.unpack(self._replies.read(_REPLY.size))
                reply = bytearray(length)
                if self._replies.readinto(reply) < length:  # type: ignore[attr-defined]
                    raise EOFError
            except (OSError, EOFError, struct.error):
                self._died()
            except BaseException:
                self.close("The engine was interrupted in the middle of a request. Make a new environment.")
                raise
        if status != _OK:
            raise (ValueError if status == _BAD_INPUT else EngineError)(reply.decode())
        return reply

    def call(self, batch: int, method: str, *args: Any) -> Any:
        return json.loads(self.exchange(batch, CALL, json.dumps([method, *args]).encode()))

    def close(self, why: str = "The environment is closed.") -> None:
        self._unusable = self._unusable or why
        self._finalizer()

    def _died(self) -> NoReturn:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        status = self._process.returncode
        how = f"was killed by signal {-status}" if status and status < 0 else f"ended with status {status}"
        self._log.seek(0)
        log = self._log.read().decode(errors="replace")[-2000:]
        self.close(f"The engine's process {how}. Make a new environment.\n{log}".strip())
        raise EngineError(self._unusable) from None

    def _disown(self) -> None:
        """In a forked child: lets go of the parent's pipes, which would keep the engine alive past the parent."""
        self._lock = threading.Lock()
        if self._finalizer.detach():
            self._unusable = "This environment belongs to the parent process. Make one in each worker."
            with open(os.devnull, "r+b") as nothing:
                for pipe in (self._requests, self._replies):
                    os.dup2(nothing.fileno(), pipe.fileno(), inheritable=False)


_running: "weakref.WeakSet[Engine]" = weakref.WeakSet()


def _disown_all() -> None:
    for engine in _running:
        engine._disown()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)
