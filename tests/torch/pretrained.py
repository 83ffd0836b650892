"""Exports pretrained Hugging Face models with torch-mlir, and checks run-ir against PyTorch.

    python pretrained.py export OUT [NAME...]
    python pretrained.py check OUT [NAME...] --bin build/run-ir

Each model becomes a case folder with a torch and a linalg form. All of them take about 9 GB.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

RTOL = 1e-3
ATOL_OF_LARGEST = 1e-4
FORMS = {"torch": "raw", "linalg": "linalg-on-tensors"}


class Model(NamedTuple):
    """A model, and the named inputs of each call. With several calls, its sizes are dynamic."""

    name: str
    auto_class: str
    calls: Callable[[], list[dict[str, np.ndarray]]]
    has_cache: bool = False
    forms: tuple[str, ...] = tuple(FORMS)
    is_trained: bool = True  # If not, `name` is an architecture, with its default sizes.


def tokens(batch: int, length: int) -> np.ndarray:
    return np.random.randint(1000, 20000, (batch, length))


def padded_text(batch: int, length: int) -> dict[str, np.ndarray]:
    mask = np.ones((batch, length), np.int64)
    mask[-1, length * 2 // 3 :] = 0
    return {"input_ids": tokens(batch, length), "attention_mask": mask}


def noise(*shape: int) -> np.ndarray:
    return np.random.randn(*shape).astype(np.float32)


def image() -> list[dict[str, np.ndarray]]:
    return [{"pixel_values": noise(1, 3, 224, 224)}]


def prompt() -> list[dict[str, np.ndarray]]:
    return [{"input_ids": tokens(1, 7)}]


MODELS = {
    "minilm_l12": Model(
        "sentence-transformers/all-MiniLM-L12-v2", "AutoModel", lambda: [padded_text(1, 32)]
    ),
    "minilm_dynamic": Model(
        "sentence-transformers/all-MiniLM-L6-v2",
        "AutoModel",
        lambda: [padded_text(2, 9), padded_text(3, 17), padded_text(1, 40)],
        # torch-mlir 20261001 miscompiles it: the first layer norm's result gets the length 1.
        forms=("torch",),
    ),
    "bert_base": Model("google-bert/bert-base-uncased", "AutoModel", lambda: [padded_text(2, 12)]),
    "gpt2": Model("openai-community/gpt2", "AutoModelForCausalLM", prompt, has_cache=True),
    "opt_125m": Model("facebook/opt-125m", "AutoModelForCausalLM", prompt, has_cache=True),
    "opt_125m_untrained": Model(
        "opt", "AutoModelForCausalLM", prompt, has_cache=True, is_trained=False
    ),
    "t5_small": Model(
        "google-t5/t5-small",
        "AutoModelForSeq2SeqLM",
        lambda: [padded_text(1, 11) | {"decoder_input_ids": tokens(1, 5)}],
        has_cache=True,
    ),
    "whisper_tiny": Model(
        "openai/whisper-tiny",
        "AutoModelForSpeechSeq2Seq",
        lambda: [{"input_features": noise(1, 80, 3000), "decoder_input_ids": tokens(1, 4)}],
        has_cache=True,
    ),
    "vit_base": Model("google/vit-base-patch16-224", "AutoModelForImageClassification", image),
    "resnet50": Model("microsoft/resnet-50", "AutoModelForImageClassification", image),
}


def export(model: Model, folder: Path) -> None:
    # Checking needs none of these, and they are slow to load.
    import torch
    import transformers
    from torch_mlir import fx

    np.random.seed(0)
    torch.manual_seed(0)
    calls = model.calls()
    fixed = {"use_cache": False} if model.has_cache else {}

    class Positional(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            loader = getattr(transformers, model.auto_class)
            if model.is_trained:
                self.model = loader.from_pretrained(model.name, dtype=torch.float32)
            else:
                self.model = loader.from_config(transformers.AutoConfig.for_model(model.name))

        def forward(self, *inputs: Any) -> Any:
            return self.model(**dict(zip(calls[0], inputs, strict=True)), **fixed)[0]

    module = Positional().eval().requires_grad_(False)
    for part in module.modules():
        part._non_persistent_buffers_set.clear()  # The importer finds buffers by the state dict.
    inputs = [tuple(map(torch.from_numpy, call.values())) for call in calls]
    largest = 0.0
    for number, tensors in enumerate(inputs):
        data = folder / f"call_{number}" if number else folder
        data.mkdir(parents=True, exist_ok=True)
        for position, tensor in enumerate(tensors):
            np.save(data / f"input_{position}.npy", tensor.numpy())
        expected = module(*tensors).contiguous().numpy()
        np.save(data / "expected_0.npy", expected)
        largest = largest or float(np.abs(expected).max())

    sizes = {0: torch.export.Dim.DYNAMIC, 1: torch.export.Dim.DYNAMIC}
    dynamic = (tuple(sizes for _ in inputs[0]),) if len(calls) > 1 else None
    program = torch.export.export(module, inputs[0], dynamic_shapes=dynamic)
    for form in model.forms:
        imported = fx.export_and_import(program, output_type=FORMS[form])
        with (folder / f"{form}.mlir").open("w") as file:
            imported.operation.print(file=file)
    case = {"source": f"PyTorch eager, {model.name}", "rtol": RTOL}
    (folder / "case.json").write_text(json.dumps(case | {"atol": ATOL_OF_LARGEST * largest}))


def call_flags(data: Path) -> list[str]:
    return ["--function=main", *(f"--input=@{path}" for path in sorted(data.glob("input_*.npy")))]


def worst_error(binary: Path, module: Path, engine: str, calls: list[Path]) -> float:
    """Makes all the calls in one process. Gives the last one's error, in units of the tolerance."""
    with tempfile.TemporaryDirectory() as scratch:
        flags = [flag for data in calls for flag in call_flags(data)]
        command = [binary, module, f"--engine={engine}", f"--output_dir={scratch}", *flags]
        subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)
        actual = np.load(f"{scratch}/result_0.npy")
    expected = np.load(calls[-1] / "expected_0.npy")
    if actual.shape != expected.shape:
        return np.inf
    tolerance = ATOL_OF_LARGEST * np.abs(expected).max() + RTOL * np.abs(expected)
    return float((np.abs(actual - expected) / tolerance).max())


def check(binary: Path, folder: Path, engines: list[str]) -> bool:
    calls = [folder, *sorted(folder.glob("call_*"))]
    orders = [calls[first:] + calls[:first] for first in range(len(calls))]
    passes = True
    for module in sorted(folder.glob("*.mlir")):
        report = f"{folder.name}/{module.stem}:"
        for engine in engines:
            errors = [worst_error(binary, module, engine, order) for order in orders]
            passes &= all(error <= 1 for error in errors)
            report += f" {engine} at {np.max(errors):.3f} of the tolerance;"
        if "jit" in engines:
            command = [str(binary), "bench", str(module), "--json", "--iterations=1"]
            bench = json.loads(subprocess.check_output(command + call_flags(folder)))
            passes &= bench["fallback_steps"] == 0
            report += f" fallback_steps {bench['fallback_steps']}"
        print(report, flush=True)
    return passes


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("action", choices=["export", "check"])
    parser.add_argument("out", type=Path)
    parser.add_argument("names", nargs="*", default=list(MODELS))
    parser.add_argument("--bin", type=Path, default=Path("build/run-ir"))
    parser.add_argument("--engines", default="interp,jit")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    failed = []
    for name in options.names:
        folder = options.out / name
        try:
            if options.action == "check":
                is_there = (folder / "case.json").exists()
                if not is_there or not check(options.bin, folder, options.engines.split(",")):
                    failed.append(name)
            elif not (folder / "case.json").exists():
                export(MODELS[name], folder)
        except Exception as error:  # noqa: BLE001  One model's fault should not hide the others'.
            print(f"{name}: {error}", file=sys.stderr)
            failed.append(name)
    print(f"failed: {', '.join(failed)}" if failed else "all passed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
