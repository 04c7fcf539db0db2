"""The batch job with Shapely, less the rect, the normal, the depth and the point."""

import json
import sys

from shapely.geometry import Polygon, box


def polygon(rect: dict[str, float]) -> Polygon:
    return box(rect["x"], rect["y"], rect["x"] + rect["w"], rect["y"] + rect["h"])


def main(path: str) -> None:
    with open(path, encoding="utf-8") as lines:
        for line in lines:
            pair = json.loads(line)
            distance = polygon(pair["a"]).distance(polygon(pair["b"]))
            answer = {"id": pair["id"], "hit": distance <= 1e-9}
            if not answer["hit"]:
                answer["distance"] = distance
            print(json.dumps(answer))


if __name__ == "__main__":
    main(sys.argv[1])
