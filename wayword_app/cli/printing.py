"""Reports, for people and for programs."""

import json
import math
import sys
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wayword_app.report import Report


def print_report(report: "Report", as_json: bool) -> None:
    if as_json:
        print(json.dumps(report.as_dict()), flush=True)
        return
    lines = {"meaning": report.readback, "formula": report.formula, "note": report.note}
    if rows := report.trajectory:
        metres = sum(math.dist(a[1:3], b[1:3]) for a, b in pairwise(rows))
        lap = " (one lap)" if report.loop_from is not None else ""
        lines["route"] = f"{metres:.1f} m in {rows[-1][0] - rows[0][0]:.1f} s{lap}"
    lines[report.status] = report.reason or f"worked out in {report.ms:.1f} ms"
    for label, text in lines.items():
        if text:
            print(f"{label:>10}  " + plain(text).replace("\n", "\n" + " " * 12), flush=True)


def print_aside(text: str) -> None:
    """To standard error, which programs don't parse."""
    print(plain(text), file=sys.stderr, flush=True)


def plain(text: str) -> str:
    """Text in which no escape code can act on the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
