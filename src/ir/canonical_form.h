// The canonical form. This header holds only its description.
//
// Whatever the year or the form of the text, every op is as the newest MLIR's generic form has it:
// its name, the order of its operands, the names of its attributes, `operandSegmentSizes`,
// kDynamic for dynamic entries, and comparison predicates and atomic kinds as integers. Terminators
// that custom syntax leaves out (scf.yield, affine.yield, scf.reduce) are there. An attribute with
// a default value may be absent. Attributes that the parser does not know are kept; locations are
// dropped. Read integer lists with AsInts and enums with AsEnum, which take every spelling.
//
// A guessed op has no attributes, but for `sym_name` if it seems to define a symbol.
//
// Choices, and exceptions to that rule:
//
// Functions and globals
// - util.func, util.call and util.return are func.func, func.call and func.return. A
//   util.initializer ends with func.return too. func.func has `sym_name`, `function_type`, maybe
//   `sym_visibility`, `arg_attrs` and `res_attrs`, and one region, which a declaration leaves
//   empty.
// - The globals of util, iree_input, ml_program and flow.variable are all
//   util.global {sym_name, type, is_mutable?, initial_value?, initializer? (a function's symbol)},
//   util.global.load {global} and util.global.store(value) {global}. Likewise
//   util.global.address {global}, util.global.load.indirect(address) and
//   util.global.store.indirect(value, address). memref.global stays as it is.
// - util.do_not_optimize is util.optimization_barrier. util.unfoldable_constant,
//   flow.tensor.constant and flow.tensor.dynamic_constant keep their names, and hold `value`.
// - iree_input.tensor.* is flow.tensor.* or hal.tensor.*, and iree_tensor_ext.dispatch.* is
//   flow.dispatch.*. hal.tensor.import has segments (source, dims, fence) and `target_encoding`;
//   hal.tensor.export has operands (source, dims...) and `source_encoding`. hal.tensor.cast is
//   whichever of the two it means. In flow ops, the dynamic extents of `T{%d}` are operands in
//   IREE's order: reshape and bitcast (source, source dims, result dims); slice (source, source
//   dims, starts, lengths, result dims); update (target, target dims, starts, update, update dims);
//   load (source, dims, indices); store (value, target, dims, indices); splat (value, dims).
// - check.* ops have no device operand. The `_const` ones hold `value`; tolerances are `atol` and
//   `rtol`.
//
// arith, math, scf, affine
// - The old standard dialect has today's names. arith.maxf and minf are maximumf and minimumf.
// - `fastmath` and `overflowFlags` are absent when they are `none`. `exact` is the unit `isExact`.
//   An unsigned scf.for has the unit `unsignedCmp`.
// - scf.parallel ends with one scf.reduce, which has a region for each operand.
// - scf.foreach_thread is scf.forall, with segments (lower, upper, step, outputs). LLVM 15's form,
//   which has no shared_outs, gains them.
// - affine.delinearize_index and linearize_index have `static_basis`.
//
// tensor, memref, bufferization
// - linalg.init_tensor is tensor.empty, whose operands are the dynamic extents alone.
// - expand_shape lacks `static_output_shape` if the text does, and dynamic extents must then be
//   inferred. `reassociation` is an array of integer lists.
// - memref.assume_alignment has a result only if the text gives it one.
// - memref.buffer_cast and bufferization.to_memref are bufferization.to_buffer.
// - tensor.pack and unpack are linalg.pack and unpack. pack has segments (source, dest, padding
//   value, tiles); unpack has operands (source, dest, tiles...).
//
// linalg
// - Every op with ins and outs has `operandSegmentSizes` (ins, outs), even if MLIR prints none.
//   That covers map, reduce, transpose, broadcast, softmax, iree_linalg_ext.* and tm_tensor.* too.
// - generic, map and reduce always have their region; the short forms `{ arith.addf }` are
//   expanded. map's block has one argument for each input, then one for the init. indexed_generic
//   is generic with linalg.index.
// - Other named ops have a region, and `linalg.memoized_indexing_maps`, only in generic text.
//   The matmuls and elementwise have `indexing_maps` only if the text does.
// - [batch_]matmul_transpose_a and _b and matmul_column_major are [batch_]matmul with
//   `indexing_maps`; matmul_unsigned is matmul with `cast`. Renamed convolutions have today's
//   names.
// - elemwise_unary and elemwise_binary {fun?, cast?} stay, since they cast and broadcast scalars.
//   So do linalg.add and its family. elementwise has the enum `kind`.
//
// iree_linalg_ext, tm_tensor, secret, tensor_ext, vector
// - A clause `name(value)` or `name = value` is the attribute `name`: `dimension`, `inclusive`,
//   `unique_indices`, `dimension_map`.
// - secret.generic has its inputs as operands, and one region ended by secret.yield.
// - vector.print has `punctuation` (an enum) and `stringLiteral` only if the text does.
//
// stablehlo, chlo, tosa
// - mhlo.x is stablehlo.x, or chlo.x if StableHLO lacks it. Dimension numbers may be a dictionary,
//   so read them with Parameter. A convolution's have the names of the raw form.
// - A custom call of @check.x is the op check.x, and those of @mhlo.erf, tan and topk are CHLO's.
// - tosa.const and const_shape hold `value`. What TOSA moved from attributes to operands stays as
//   the text has it.
//
// stream, hal, gpu, llvm
// - A resource, a binding, a file and a util.buffer are memrefs of bytes; a timepoint is an i1; an
//   LLVM pointer is an i64. Each keeps its own name and text. A #util.composite is an array.
//   An op with an array of constants has a region that yields those without data, if it has any.
// - Affinities, async tokens and lifetimes are dropped. stream.yield has only its resources. A load
//   of a resource that is not constant is util.global.address. Dispatches have one `entry_point`.
// - memref.load and store of a vector are vector.load and store.
// - gpu.module is builtin.module. gpu.func is a private func.func, whose last arguments are its
//   memory. gpu.launch_func has operands (six sizes, arguments).
// - An LLVM op that arith, math, cf, func or vector has too is that op. llvm.intr.vp.reduce has a
//   `kind`, and operands (vector, start, mask, length). A global of numbers is util.global.
// - A cast with an LLVM type is llvm.unrealized_conversion_cast. parser/callers.h makes those too,
//   and hal.executable.run, whose `inputs` and `outputs` are the offsets of subspans in the text.
//
// torch
// - `torch.operator "torch.aten.x"` and `"aten.x"` are torch.aten.x, and likewise for prim, prims,
//   quantized and the like. torch.valsem.aten.x stays.
// - `torch.operator "onnx.X"` is onnx.X, and its attributes lose the prefix `torch.onnx.`.
// - torch.constant.int, float, bool, str, device and number, torch.vtensor.literal and
//   torch.tensor.literal hold `value`. torch.runtime.assert holds `message`.
// - torch.symbolic_int has `symbol_name`, `min_val` and `max_val`; torch.bind_symbolic_shape has
//   operands (tensor, symbols...) and the map `shape_expressions`.
// - torch.prim.Loop has operands (trip count, condition, initial values...).
//   torch.overwrite.tensor is torch.overwrite.tensor.contents, with operands (value, overwritten).
// - `!torch.list<int>` and `!torch.list<!torch.int>` are one type.
#pragma once
