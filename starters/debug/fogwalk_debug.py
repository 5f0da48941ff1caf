"""What breakpoint() calls under `fogwalk --debug`: pdb on the terminal, since standard input is the referee's."""
import os
import pdb
import sys


def set_trace() -> None:
    reading, writing = ("CONIN$", "CONOUT$") if os.name == "nt" else ("/dev/tty", "/dev/tty")
    try:
        debugger = pdb.Pdb(stdin=open(reading), stdout=open(writing, "w"))  # noqa: SIM115 (pdb keeps them)
    except OSError:
        print("breakpoint() is skipped: there is no terminal.", file=sys.stderr)
        return
    debugger.set_trace(sys._getframe(1))
