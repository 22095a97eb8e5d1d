#!/usr/bin/env python3
"""An external policy for Curbline that follows edges. docs/agent-protocol.md has the protocol.

    curbline-cli trace DATASET -o RUN --policy external --command "python3 edge_policy.py"

It knows nothing about curbs. To use your own model, replace `EdgePolicy` and keep `serve`.
Points are [row, col].
"""

import json
import sys
from typing import Any

import numpy as np
import numpy.typing as npt
from PIL import Image, ImageFilter

Message = dict[str, Any]
Array = npt.NDArray[np.float64]

STEP = 10
START_CELL = 100
# A slope, in grey levels a pixel, at which stopping is as likely as going on.
FAINT = 3.0


class EdgePolicy:
    channels = ["Edges"]

    def patch(self, question: Message) -> Message:
        """Comes once before the other questions about an image: run your encoder here."""
        with Image.open(question["image"]) as image:
            grey = image.convert("RGB").convert("L").filter(ImageFilter.GaussianBlur(1.5))
        self.down, self.right = np.gradient(np.asarray(grey, float))
        self.edges: Array = np.hypot(self.down, self.right)
        return {}

    def starts(self, _question: Message) -> Message:
        """The strongest edge in each cell, heading along it."""
        found = []
        for top in range(0, self.edges.shape[0], START_CELL):
            for left in range(0, self.edges.shape[1], START_CELL):
                cell = self.edges[top:top + START_CELL, left:left + START_CELL]
                row, col = np.add(divmod(int(cell.argmax()), cell.shape[1]), (top, left)).tolist()
                if self.edges[row, col] > 2 * FAINT:
                    heading = [self.right[row, col], -self.down[row, col]]
                    found.append({"at": [row, col], "heading": heading, "two_way": True})
        return {"starts": found}

    def step(self, question: Message) -> Message:
        """The ray ahead that lies most along an edge. With no heading, any ray will do."""
        heading = question["heading"]
        spread = np.pi / 3 if any(heading) else np.pi
        angles = np.arctan2(*heading) + np.linspace(-spread, spread, 41)
        rays = np.stack([np.sin(angles), np.cos(angles)], axis=1)
        points = question["at"] + rays[:, None] * np.arange(1, STEP + 1)[:, None]
        strengths = self.sample(points[..., 0], points[..., 1]).mean(axis=1)
        best = int(np.argmax(strengths + 0.01 * rays @ heading))
        return {"next": points[best, -1].tolist(), "stop": FAINT / (FAINT + strengths[best])}

    def features(self, question: Message) -> Message:
        """Only the window asks, and only if there are channels."""
        rows, cols = np.indices((question["rows"], question["cols"]), float)
        plane = self.sample(rows + question["origin"][0], cols + question["origin"][1])
        return {"planes": [np.tanh(plane / 20).round(3).ravel().tolist()]}

    def sample(self, rows: Array, cols: Array) -> Array:
        height, width = self.edges.shape
        values: Array = self.edges[np.rint(rows).astype(int).clip(0, height - 1),
                                   np.rint(cols).astype(int).clip(0, width - 1)]
        return values


def serve(policy: Any) -> None:
    """Answers each line of standard input with one line, until the input ends."""
    for line in sys.stdin:
        question = json.loads(line)
        try:
            if question["type"] == "hello":
                answer = {"protocol": 1, "channels": policy.channels}
            else:
                answer = getattr(policy, question["type"])(question)
        except Exception as error:
            answer = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps({**answer, "id": question["id"]}), flush=True)


if __name__ == "__main__":
    serve(EdgePolicy())
