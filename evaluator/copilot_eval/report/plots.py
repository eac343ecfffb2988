"""The report's plots, as inline SVG."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element

from shopping_copilot.engine.protocol.rules import MAX_TURNS, TOP_K

from ..metrics import Metrics, by_scenario, turn_times_ms
from ..runner import Outcome
from .markup import element

_WIDTH, _HEIGHT = 460, 190
_TOP, _BOTTOM = 20, 24
_LATENCY_EDGES_MS = [step * 10.0**power for power in range(-2, 5) for step in (1, 2, 5)]
_LATENCY_BARS = 10


def plots(outcomes: Sequence[Outcome]) -> list[Element]:
    count, ranks = len(outcomes), Counter(outcome.rank for outcome in outcomes)
    found_by = {
        str(turn): sum(outcome.turns_taken <= turn for outcome in outcomes) / count
        for turn in range(1, MAX_TURNS + 1)
    }
    by_rank = {str(rank or "miss"): ranks[rank] / count for rank in (*range(1, TOP_K + 1), None)}
    scores = {name: Metrics.of(group).score for name, group in by_scenario(outcomes).items()}
    latencies = _latencies(turn_times_ms(outcomes))
    return [
        _bars("Sessions found by each turn", found_by, "{:.0%}"),
        _bars("The target's rank when found", by_rank, "{:.1%}"),
        _bars("Score by scenario", scores, "{:.4f}"),
        _bars("Turns by latency (ms, up to)", latencies, "{:,.0f}", max(latencies.values())),
    ]


def _latencies(times_ms: Sequence[float]) -> dict[str, float]:
    last = len(_LATENCY_EDGES_MS) - 1
    bins = [min(bisect_right(_LATENCY_EDGES_MS, time), last) for time in times_ms]
    first = max(min(bins), max(bins) - _LATENCY_BARS + 1)
    counts = Counter(max(each, first) for each in bins)
    return {f"{_LATENCY_EDGES_MS[at]:g}": counts[at] for at in range(first, max(bins) + 1)}


def _bars(caption: str, values: Mapping[str, float], form: str, full: float = 1) -> Element:
    """Bars from zero to `full`, each with its value above it and its name below."""
    step, floor = _WIDTH / len(values), _HEIGHT - _BOTTOM
    scale = (floor - _TOP) / full
    width = min(step * 0.75, 70)
    marks = [element("line", x1=0, x2=_WIDTH, y1=floor, y2=floor)]
    for number, (name, value) in enumerate(values.items()):
        middle, height = round((number + 0.5) * step), round(value * scale)
        left, top = round(middle - width / 2), floor - height
        marks += [
            element("rect", x=left, y=top, width=round(width), height=height),
            element("text", form.format(value) if value else "", x=middle, y=top - 5),
            element("text", name, x=middle, y=floor + 16, class_="name"),
        ]
    spoken = "; ".join(f"{name}: {form.format(value)}" for name, value in values.items())
    picture = element(
        "svg", *marks, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=spoken
    )
    return element("figure", element("figcaption", caption), picture)
