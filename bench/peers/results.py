"""What a race records, and the lead that follows from it."""

import statistics
from typing import NotRequired, TypedDict

# A workload has some of these.
FORMS = {f"run-ir {form}": form for form in ("torch", "linalg", "onnx", "stablehlo")}


class Entry(TypedDict):
    first_ms: float  # From loading the program, with the inputs already in memory.
    process_ms: NotRequired[float]  # Of the whole run-ir command.
    peak_mib: float
    turns_ms: list[float]  # The median call of each turn.


Entries = dict[str, Entry]


def lead(entries: Entries) -> str:
    """The median and quartiles of a peer's time over run-ir's in the same round.

    Of all the pairs of a peer and a form, it is for the one with the smallest median.
    """
    rounds = max(len(entry["turns_ms"]) for entry in entries.values())
    pairs = [
        [a / b for a, b in zip(peer["turns_ms"], entries[form]["turns_ms"], strict=True)]
        for name, peer in entries.items()
        if name not in FORMS and len(peer["turns_ms"]) == rounds
        for form in FORMS.keys() & entries.keys()
    ]
    if not pairs or rounds < 2:
        return "-"
    low, median, high = statistics.quantiles(min(pairs, key=statistics.median), method="inclusive")
    return f"{median:.2f} ({low:.2f} to {high:.2f})"
