"""A breadth-first search for trollpath. Save it as mine.py, and turn `search` into A*.

Watch it:  trollpath searches/3 -m exec --exec "python3 mine.py"
Check it:  trollpath run FOLDER --exec "python3 mine.py"

It tells trollpath each tile that it expands. trollpath draws them, and names the first
thing that no correct A* could have done.
"""

from __future__ import annotations

import json
import sys
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypedDict

Tile = tuple[int, int]  # (x, y). (0, 0) is the top left, and y grows downward.

STEPS = {
    (0, -1): "N", (1, 0): "E", (0, 1): "S", (-1, 0): "W",
    (1, -1): "NE", (1, 1): "SE", (-1, 1): "SW", (-1, -1): "NW",
}
WATER = "\u2248"

# One expansion. All but "at" may be left out, but the more you tell, the more can be checked.
Expansion = TypedDict(
    "Expansion", {"at": Tile, "g": float, "h": float, "from": "Tile | None"}, total=False
)


@dataclass
class World:
    rows: list[str]  # rows[y][x]: # wall, ^ tree, . floor, = road, ~ swamp, a digit, + or WATER
    moves: int  # 8, or 4 where diagonals aren't allowed
    costs: list[list[int]]  # costs[y][x], on a map with +, which is ground that costs more than 9

    def ground(self, tile: Tile) -> str:
        x, y = tile
        is_on_map = 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y])
        return self.rows[y][x] if is_on_map else "#"

    def factor(self, tile: Tile) -> int:
        """A step into this tile costs its length (1, or sqrt(2) for a diagonal) times this."""
        ground = self.ground(tile)
        if ground == "+":
            return self.costs[tile[1]][tile[0]]
        return int(ground) if ground.isdigit() else 3 if ground == "~" else 1

    def neighbours(self, tile: Tile) -> Iterator[Tile]:
        """The tiles that are one legal step away. A diagonal may not cut a corner."""

        def is_open(other: Tile) -> bool:
            here, there = self.ground(tile), self.ground(other)
            return there not in "#^" and (here == WATER) == (there == WATER)

        x, y = tile
        for dx, dy in list(STEPS)[: self.moves]:
            if is_open((x + dx, y + dy)) and is_open((x + dx, y)) and is_open((x, y + dy)):
                yield (x + dx, y + dy)


def search(world: World, start: Tile, goal: Tile) -> tuple[list[Expansion], list[Tile]]:
    """Give the tiles in the order in which they are expanded, and the path, if there is one.

    This finds the fewest steps. A* finds the lowest cost, and needs three changes:
      1. Make g the true cost so far, with `world.factor`.
      2. Take the tile with the lowest g + h first (see heapq), where h guesses the rest.
         The octile guess is max(across, down) + (sqrt(2) - 1) * min(across, down).
      3. When a cheaper way to a tile turns up, take it.
    """
    frontier = deque([start])
    g: dict[Tile, float] = {start: 0}
    came_from: dict[Tile, Tile] = {}
    expanded: list[Expansion] = []

    while frontier:
        current = frontier.popleft()
        expanded.append({"at": current, "g": g[current], "from": came_from.get(current)})
        if current == goal:
            return expanded, path_to(goal, came_from)
        for neighbour in world.neighbours(current):
            if neighbour not in g:
                g[neighbour] = g[current] + 1
                came_from[neighbour] = current
                frontier.append(neighbour)
    return expanded, []


def path_to(goal: Tile, came_from: dict[Tile, Tile]) -> list[Tile]:
    path = [goal]
    while path[-1] in came_from:
        path.append(came_from[path[-1]])
    return path[::-1]


def main() -> None:
    rows: list[str] = []
    costs: list[list[int]] = []
    for line in sys.stdin:
        request = json.loads(line)
        rows = request.get("map", rows)  # the map comes only when it is new
        costs = request.get("costs", costs)
        start, goal = tuple(request["at"]), tuple(request["player"] or request["at"])
        expanded, path = search(World(rows, request["moves"], costs), start, goal)
        step = STEPS[path[1][0] - start[0], path[1][1] - start[1]] if len(path) > 1 else None
        answer = {"step": step, "search": {"expanded": expanded, "path": path}}
        # Print nothing else to stdout. Without flush=True the answer would never arrive.
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
