"""Imports PyTorch's OpInfo samples with torch-mlir, and caches them with PyTorch's results.

Each sample runs eagerly while its aten ops are recorded as an FX graph, which is about a hundred
times quicker than torch.export. It is recorded in up to three forms: "whole" keeps composite ops
such as linear, "core" has what they decompose to, and "grad" adds the backward pass.
"""

import argparse
import fnmatch
import operator
import re
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import torch
from extras import EXTRAS
from sample import Group, Sample, path_of
from torch.fx.passes.shape_prop import _extract_tensor_metadata
from torch.testing._internal.common_methods_invocations import op_db
from torch.utils import _pytree as pytree
from torch.utils._python_dispatch import TorchDispatchMode, _disable_current_modes
from torch_mlir import ir
from torch_mlir.dialects import torch as torch_dialect
from torch_mlir.extras.fx_importer import FxImporter

# These give random or unspecified values, so there is nothing to compare.
UNREPEATABLE = re.compile(r"empty|resize|rand|dropout|bernoulli|multinomial|rrelu|fractional")
MAX_ELEMENTS = 200_000
GRADIENT_SAMPLES = 12
FAKE = torch._subclasses.FakeTensorMode()


def functional(op: Any) -> Any:
    """The op that gives what an in-place op writes, as torch.export would spell it."""
    name = op._schema.name.partition("::")[2]
    if not op._schema.is_mutable or not name.endswith("_"):
        return op
    name = f"__{name[3:]}" if name.startswith("__i") else name[:-1]
    return getattr(getattr(torch.ops.aten, name), op._overloadname)


class Recorder(TorchDispatchMode):
    """Builds an FX graph of the aten ops that run under it."""

    def __init__(self) -> None:
        super().__init__()
        self.graph = torch.fx.Graph()
        self.inputs: list[torch.Tensor] = []
        self.nodes: dict[int, torch.fx.Node] = {}
        self.alive: list[torch.Tensor] = []  # So that no id is used twice.

    def bind(self, node: torch.fx.Node, value: Any) -> None:
        node.meta["val"] = value
        if isinstance(value, torch.Tensor):
            if value.is_complex() or value.layout != torch.strided or value.numel() > MAX_ELEMENTS:
                raise NotImplementedError("complex, sparse or large")
            node.meta["tensor_meta"] = _extract_tensor_metadata(value)
            self.nodes[id(value)] = node
            self.alive.append(value)
        elif isinstance(value, (list, tuple)):
            node.meta["val"] = [None if part is None else FAKE.from_tensor(part) for part in value]
            for position, part in enumerate(value):
                if part is not None:
                    self.bind(self.graph.call_function(operator.getitem, (node, position)), part)

    def node_of(self, tensor: torch.Tensor) -> torch.fx.Node:
        """A tensor that no recorded op made is an input."""
        if id(tensor) not in self.nodes:
            self.inputs.append(tensor.detach().clone())
            self.bind(self.graph.placeholder(f"input_{len(self.inputs)}"), tensor)
        return self.nodes[id(tensor)]

    def is_aliased(self, tensor: torch.Tensor) -> bool:
        storage = tensor.untyped_storage().data_ptr()
        return any(
            t is not tensor and t.untyped_storage().data_ptr() == storage for t in self.alive
        )

    def __torch_dispatch__(self, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        operands, keywords = pytree.tree_map_only(torch.Tensor, self.node_of, (args, kwargs))
        if op._schema.is_mutable and ("out" in kwargs or self.is_aliased(args[0])):
            raise NotImplementedError("a write that value tensors cannot express")
        result = op(*args, **kwargs)
        self.bind(self.graph.call_function(functional(op), tuple(operands), keywords), result)
        return result


def import_sample(name: str, compute: Callable[[], Any], context: ir.Context) -> Sample:
    with Recorder() as recorder:
        results = pytree.tree_leaves(compute())
    tensors = [result for result in results if isinstance(result, torch.Tensor)]
    if not tensors:
        raise NotImplementedError("no tensor results")
    recorder.graph.output(tuple(recorder.node_of(tensor) for tensor in tensors))
    importer = FxImporter(context=context)
    function = importer.import_stateless_graph(recorder.graph, func_name="sample")
    if not function.operation.verify():
        raise NotImplementedError("invalid IR")
    return Sample(
        name,
        function.operation.get_asm(assume_verified=True),
        [str(type_) for type_ in function.type.inputs],
        [str(type_) for type_ in function.type.results],
        [tensor.contiguous().numpy() for tensor in recorder.inputs],
        [tensor.detach().contiguous().numpy().copy() for tensor in tensors],
    )


def forms(info: Any, sample: Any, with_gradient: bool) -> Iterator[tuple[str, Callable[[], Any]]]:
    """Yields each form's name and computation, from inside the mode that it needs."""

    def on_copies(requires_grad: bool) -> tuple[Callable[[], Any], list[torch.Tensor]]:
        def copy(tensor: torch.Tensor) -> torch.Tensor:
            return tensor.detach().to_dense().clone(memory_format=torch.contiguous_format)

        first, rest, keywords = pytree.tree_map_only(
            torch.Tensor, copy, (sample.input, sample.args, sample.kwargs)
        )
        leaves = [t for t in pytree.tree_leaves((first, rest)) if isinstance(t, torch.Tensor)]
        sources = [t for t in leaves if t.is_floating_point()]
        if "batch_norm" in info.name:  # Running statistics take no gradient.
            sources = sources[:1]
        for source in sources:
            source.requires_grad_(requires_grad)
        return (lambda: info.op(first, *rest, **keywords)), sources

    with torch.inference_mode():
        yield "whole", on_copies(False)[0]
    yield "core", on_copies(False)[0]
    if with_gradient:
        forward, sources = on_copies(True)

        def gradients() -> Any:
            result = pytree.tree_leaves(forward())[0]
            with _disable_current_modes():  # So that it is an input.
                seed = torch.randn(result.shape, dtype=result.dtype)
            return torch.autograd.grad(result, sources, seed, allow_unused=True)

        yield "grad", gradients


def import_group(name: str, info: Any, dtypes: list[torch.dtype], context: ir.Context) -> Group:
    group = Group(name)
    for dtype in filter(lambda dtype: info.supports_dtype(dtype, "cpu"), dtypes):
        torch.manual_seed(0)
        for number, sample in enumerate(info.sample_inputs("cpu", dtype)):
            differentiable = dtype == torch.float32 and info.supports_autograd
            seen = set()
            for form, compute in forms(info, sample, differentiable and number < GRADIENT_SAMPLES):
                label = f"{name}/{str(dtype).removeprefix('torch.')}/{number}/{form}"
                try:
                    imported = import_sample(label, compute, context)
                except Exception:  # noqa: BLE001  PyTorch and torch-mlir refuse in many ways.
                    group.not_imported += 1
                    continue
                if imported.function not in seen:
                    seen.add(imported.function)
                    group.samples.append(imported)
    return group


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path, help="entries that it already holds are kept")
    parser.add_argument("patterns", nargs="*", default=["*"], help="of OpInfo names")
    parser.add_argument("--dtypes", default="float32,int64,bool")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    options.cache.mkdir(parents=True, exist_ok=True)
    dtypes = [getattr(torch, name) for name in options.dtypes.split(",")]
    context = ir.Context()
    context.enable_multithreading(False)
    torch_dialect.register_dialect(context)
    for info in [*op_db, *EXTRAS]:
        name = ".".join(filter(None, [info.name, info.variant_test_name]))
        wanted = any(fnmatch.fnmatch(name, pattern) for pattern in options.patterns)
        if wanted and not UNREPEATABLE.search(name) and not path_of(options.cache, name).exists():
            group = import_group(name, info, dtypes, context)
            group.save(options.cache)
            print(f"{name}: {len(group.samples)} imported, {group.not_imported} not", flush=True)


if __name__ == "__main__":
    main()
