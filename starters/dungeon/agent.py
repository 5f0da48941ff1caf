# A dungeon agent. It takes the exit that it has used least. If that is new and the smell is pungent, it shoots first.
# To do better: keep a map, and use the smells to work out where the Otyughs cannot be.
import sys
from collections import Counter

BACK = {"n": "s", "e": "w", "s": "n", "w": "e"}


def act(see):
    """`see` holds event, row, col, exits, smell, quiver, arrows, diamonds, rubies and sapphires.
    Returns a move like "m n", "p" to pick, a shot like "s n 1", or "q" to quit."""
    global came_by
    here = see["row"], see["col"]
    if see["event"] in ("moved", "escaped"):
        uses[here, came_by] += 1
    if int(see["arrows"]) + int(see["diamonds"]) > 0:
        return "p"
    side = min(see["exits"].lower(), key=lambda side: uses[here, side])
    risky = see["smell"] == "pungent" and uses[here, side] == 0
    # It takes two hits to kill.
    if risky and int(see["quiver"]) > 0 and see["event"] not in ("miss", "killed"):
        return f"s {side} 1"
    uses[here, side] += 1
    came_by = BACK[side]
    return f"m {side}"


# Standard output is for answers, each flushed. Print anything else with file=sys.stderr.
# The "start" line has the dungeon's settings, and a seed for your own random choices.
for line in sys.stdin:
    word, *pairs = line.split()
    values = dict(pair.split("=") for pair in pairs)
    if word == "start":  # One process may play many games, so all that the agent remembers is reset here.
        uses = Counter()  # By place and exit.
        came_by = None
    elif word == "see":
        print(act(values), flush=True)
