"""Turns a race's JSON into Markdown tables and a chart."""

import argparse
import json
import statistics
from collections.abc import Callable
from pathlib import Path

import matplotlib.pyplot as plt
import results
from results import Entries, Entry, lead

Race = dict[str, Entries]
Measure = Callable[[Entry], float]
Column = Callable[[Entries], str]

# ONNX Runtime races with and without its offline fusions, and counts with the better of the two.
PEERS = {
    "ONNX Runtime": ("onnxruntime", "ort_fused"),
    "OpenVINO": ("openvino",),
    "IREE": ("iree",),
    "PyTorch": ("pytorch",),
    "XLA": ("xla",),
}
FORMS = {f"run-ir, {form}": (name,) for name, form in results.FORMS.items()}
COLOURS = ["#7f8fa6", "#a4b0be", "#c8ced6", "#e1e4e8", "#57606f"]  # The peers are grey.
COLOURS += ["#d1495b", "#edae49", "#00798c", "#66a182"]


def median_ms(entry: Entry) -> float:
    return statistics.median(entry["turns_ms"])


def first_ms(entry: Entry) -> float:
    return entry["first_ms"]


def peak_mib(entry: Entry) -> float:
    return entry["peak_mib"]


def figures(rows: Entries, measure: Measure) -> dict[str, float]:
    """One workload's figure for each contender that ran it."""
    found = {
        label: [measure(rows[name]) for name in names if name in rows]
        for label, names in (PEERS | FORMS).items()
    }
    return {label: min(values) for label, values in found.items() if values}


def best_peer(row: dict[str, float]) -> float | None:
    return min((value for label, value in row.items() if label in PEERS), default=None)


def labels_in(race: Race) -> list[str]:
    """Of the contenders that ran any workload."""
    ran = {label for rows in race.values() for label in figures(rows, median_ms)}
    return [label for label in PEERS | FORMS if label in ran]


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}"


def lead_in(measure: Measure) -> Column:
    def cell(rows: Entries) -> str:
        row = figures(rows, measure)
        best = best_peer(row)
        return "-" if best is None else f"{best / max(row.get(form, 0) for form in FORMS):.2f}"

    return cell


def whole_process(rows: Entries) -> str:
    return number(max(entry.get("process_ms", 0) for entry in rows.values()))


def table(race: Race, measure: Measure, last_columns: dict[str, Column]) -> str:
    labels = labels_in(race)
    headings = [*labels, *last_columns]
    lines = [["Workload", *headings], ["---", *["--:"] * len(headings)]]
    for workload, rows in race.items():
        row = figures(rows, measure)
        cells = [number(row[label]) if label in row else "-" for label in labels]
        lines.append([f"`{workload}`", *cells, *(cell(rows) for cell in last_columns.values())])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def draw(race: Race, path: Path) -> None:
    plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "run-ir", "font.size": 9}
    figure, axes = plt.subplots(figsize=(12, 3.6), layout="constrained")
    rows = {name: figures(workload, median_ms) for name, workload in race.items()}
    bests = {name: best for name, row in rows.items() if (best := best_peer(row))}
    colours = dict(zip(PEERS | FORMS, COLOURS, strict=True))
    labels = labels_in(race)
    width = 0.9 / len(labels)
    for slot, label in enumerate(labels):
        speeds = [best / rows[name].get(label, float("inf")) for name, best in bests.items()]
        places = [place + (slot - (len(labels) - 1) / 2) * width for place in range(len(bests))]
        axes.bar(places, speeds, width, label=label, color=colours[label])
    axes.axhline(1, color="black", linewidth=0.6)
    axes.set_xticks(range(len(bests)), list(bests), rotation=25, ha="right")
    axes.set_ylabel("Speed, relative to the fastest peer")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=len(labels), frameon=False)
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("race", type=Path)
    parser.add_argument("chart", type=Path)
    options = parser.parse_args()
    race = json.loads(options.race.read_text())
    first_columns = {"Lead": lead_in(first_ms), "The whole command": whole_process}
    tables = {
        "Median call, ms": table(race, median_ms, {"Lead": lead}),
        "First result, ms": table(race, first_ms, first_columns),
        "Peak memory, MiB": table(race, peak_mib, {"Lead": lead_in(peak_mib)}),
    }
    for title, text in tables.items():
        print(f"## {title}\n\n{text}")
    draw(race, options.chart)


if __name__ == "__main__":
    main()
