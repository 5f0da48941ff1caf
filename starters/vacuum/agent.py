# A vacuum agent. It wanders, cleans what it finds, and retraces its steps while it still can get home.
# To do better: keep a map, head for places not yet seen, and take the shortest way back.
import random
import sys

BACK = {"N": "S", "E": "W", "S": "N", "W": "E"}


def act(see):
    """`see` is like {"walls": "NW", "dirt": "3", "battery": "20"}. Returns N, E, S, W, s (stay) or F (finish)."""
    battery = int(see["battery"])
    open_sides = [side for side in BACK if side not in see["walls"]]
    if not way_home:  # On the dock, where staying charges.
        useful_charge = min(max_battery, steps_left)
        if useful_charge < 3 or not open_sides:
            return "F"
        if battery < useful_charge:
            return "s"
    elif min(battery, steps_left) < len(way_home) + 2:
        return way_home.pop()
    if int(see["dirt"]) > 0:
        return "s"
    move = random.choice(open_sides)
    way_home.append(BACK[move])
    return move


# Standard output is for answers, each flushed. Print anything else with file=sys.stderr.
for line in sys.stdin:
    word, *pairs = line.split()
    values = dict(pair.split("=") for pair in pairs)
    if word == "start":  # One process may play many games, so all that the agent remembers is reset here.
        random.seed(int(values["seed"]))
        way_home = []
        steps_left = int(values["max_steps"])
        max_battery = int(values["max_battery"])
    elif word == "see":
        print(act(values), flush=True)
        steps_left -= 1
