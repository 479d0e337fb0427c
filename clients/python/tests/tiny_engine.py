"""A Gomocup engine that takes the first free cell, and checks what it is sent."""

import sys
from pathlib import Path

size, stones = 0, {}
for line in map(str.strip, sys.stdin):
    if line.startswith("START"):
        size = int(line.split()[1])
        print("MESSAGE hello", "OK" if size >= 9 else "ERROR too small", sep="\n", flush=True)
    elif line == "BOARD":
        stones = {}
    elif line == "DONE":
        if (crash := Path("crash-once")).exists():
            crash.unlink()
            break
        owners = list(stones.values())
        assert owners == ([1, 2] * len(owners))[len(owners) :], "the opponent moved last"
        x, y = next((x, y) for y in range(size) for x in range(size) if (x, y) not in stones)
        print("DEBUG 1,1", f"{x},{y}", sep="\r\n", flush=True)
    elif line == "END":
        break
    elif not line.startswith("INFO"):
        x, y, owner = map(int, line.split(","))
        stones[x, y] = owner
