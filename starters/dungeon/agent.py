# A dungeon agent. It takes the exit that it has used least, and shoots into it first if the smell is pungent.
# To do better: keep a map, and use the smells to work out where the Otyughs cannot be.
import sys
from collections import Counter

uses = Counter()  # By (row, column, exit).


def act(see):
    """`see` holds event, row, col, exits, smell, quiver, arrows, diamonds, rubies and sapphires.
    Returns a move like "m n", "p" to pick, a shot like "s n 1", or "q" to quit."""
    if int(see["arrows"]) + int(see["diamonds"]) > 0:
        return "p"
    side = min(see["exits"].lower(), key=lambda side: uses[see["row"], see["col"], side])
    # It takes two hits to kill.
    if see["smell"] == "pungent" and int(see["quiver"]) > 0 and see["event"] not in ("miss", "killed"):
        return f"s {side} 1"
    uses[see["row"], see["col"], side] += 1
    return f"m {side}"


# Standard output is for answers, each flushed. Print anything else with file=sys.stderr.
# The "start" line has the dungeon's settings, and a seed for your own random choices.
for line in sys.stdin:
    word, *pairs = line.split()
    values = dict(pair.split("=") for pair in pairs)
    if word == "see":
        print(act(values), flush=True)
