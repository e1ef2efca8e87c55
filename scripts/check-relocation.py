#!/usr/bin/env python3
"""Check that `diff` meets its targets on the published element-relocation benchmark."""

import re
import subprocess
import sys

from harness import argument_parser, finish

# In per cent: the least and the most allowed.
TARGETS = {"top1": (96, 100), "sure": (92, 100), "wrong": (0, 1.5), "removed_wrong": (0, 5)}


def main() -> None:
    args = argument_parser(__doc__).parse_args()
    command = [sys.executable, args.shared / "tools/score-repair", args.tool.binary]
    table = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    print(table, end="")
    scores = {name: float(share) for name, share in re.findall(r"(\w+)=([\d.]+)%", table)}
    finish(
        f"{name} is {scores[name]}%, and not between {least}% and {most}%"
        for name, (least, most) in TARGETS.items()
        if not least <= scores[name] <= most
    )


if __name__ == "__main__":
    main()
