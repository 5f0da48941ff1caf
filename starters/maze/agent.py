# A maze agent. It counts its own moves, and always walks to the neighbour that it has visited least.
# To do better: the maze wraps at its borders, so it may be walking in circles. The answer "B" drops a
# bookmark, and `bookmark=N` tells you when you step on the Nth again.
import math
import random
import sys
from collections import Counter

MOVES = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}


def beside(move):
    return (here[0] + MOVES[move][0], here[1] + MOVES[move][1])


def act(see):
    """`see` is like {"wall": "0", "bookmark": "0"}. Returns U, R, D, L or B."""
    global here, target
    if see["wall"] == "1":
        visits[target] = math.inf
    else:
        here = target
    visits[here] += 1
    move = min(MOVES, key=lambda move: visits[beside(move)] + random.random())
    target = beside(move)
    return move


# Standard output is for answers, each flushed. Print anything else with file=sys.stderr.
for line in sys.stdin:
    word, *pairs = line.split()
    values = dict(pair.split("=") for pair in pairs)
    if word == "start":  # One process may play many games, so all that the agent remembers is reset here.
        random.seed(int(values["seed"]))
        visits = Counter()  # By (row, column), counted from the start.
        here = target = (0, 0)
    elif word == "see":
        print(act(values), flush=True)
