"""Scores a pair by how often one node is reached a step after the other.

An arrival with m possible parents gives each of them 1 / m ** sharing.
"""

import csv
import os
from collections import defaultdict

sharing = float(os.environ["sharing"])

reached: defaultdict[tuple[str, float], list[str]] = defaultdict(list)
with open("cascades.csv", newline="", encoding="utf-8") as file:
    for row in csv.DictReader(file):
        reached[row["cascade"], float(row["time"])].append(row["node"])

scores: defaultdict[tuple[str, str], float] = defaultdict(float)
for (cascade, time), children in reached.items():
    parents = reached.get((cascade, time - 1), [])
    for child in children:
        for parent in parents:
            scores[min(child, parent), max(child, parent)] += len(parents) ** -sharing

with open("scores.csv", "w", newline="", encoding="utf-8") as file:
    writer = csv.writer(file)
    writer.writerow(["source", "target", "score"])
    writer.writerows([*pair, score] for pair, score in scores.items())
