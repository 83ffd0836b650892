// The tensor form: a slice goes into a splat, whose pattern is a byte.
// input: 4xi32=1 2 3 4
// result: 3xi32=16843009 2 3
util.func public @main(%view: !hal.buffer_view) -> !hal.buffer_view {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i8
  %s2 = stream.tensor.sizeof tensor<2xi32> : index
  %s3 = stream.tensor.sizeof tensor<3xi32> : index
  %s4 = stream.tensor.sizeof tensor<4xi32> : index
  %x = stream.tensor.import %view : !hal.buffer_view -> tensor<4xi32> in !stream.resource<*>{%s4}
  %part = stream.tensor.slice %x[%c1 for %c2] : tensor<4xi32> in !stream.resource<*>{%s4} -> tensor<2xi32> in !stream.resource<*>{%s2}
  %all = stream.tensor.splat %one : i8 -> tensor<3xi32> in !stream.resource<*>{%s3}
  %y = stream.tensor.update %part, %all[%c1] : tensor<2xi32> in !stream.resource<*>{%s2} -> tensor<3xi32> in %all as !stream.resource<*>{%s3}
  %r = stream.tensor.export %y : tensor<3xi32> in !stream.resource<*>{%s3} -> !hal.buffer_view
  util.return %r : !hal.buffer_view
}

// -----

// The async form has value semantics: a fill leaves its operand as it was.
// input: 2xi16=1 2
// result: 2xi16=1 257
// result: 2xi16=1 2
util.func public @main(%view: !hal.buffer_view) -> (!hal.buffer_view, !hal.buffer_view) {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1 : i8
  %x = stream.tensor.import %view : !hal.buffer_view -> tensor<2xi16> in !stream.resource<*>{%c4}
  %y = stream.async.fill %one, %x[%c2 to %c4 for %c2] : i8 -> %x as !stream.resource<*>{%c4}
  %0 = stream.tensor.export %y : tensor<2xi16> in !stream.resource<*>{%c4} -> !hal.buffer_view
  %1 = stream.tensor.export %x : tensor<2xi16> in !stream.resource<*>{%c4} -> !hal.buffer_view
  util.return %0, %1 : !hal.buffer_view, !hal.buffer_view
}

// -----

// A layout puts columns of two rows side by side, and pads with zeros.
// input: 3x2xi8=1 2 3 4 5 6
// result: 8xi8=1 3 2 4 5 0 6 0
#tiled = #iree_encoding.layout<[#iree_cpu.cpu_encoding_resolver<configuration = {encoding_info = {innerDimsPos = [0, 1], innerTileSizes = [2, 1], outerDimsPerm = [0, 1]}}>]>
util.func public @main(%view: !hal.buffer_view) -> !hal.buffer_view {
  %c6 = arith.constant 6 : index
  %size = stream.tensor.sizeof tensor<3x2xi8, #tiled> : index
  %x = stream.tensor.import %view : !hal.buffer_view -> tensor<3x2xi8> in !stream.resource<*>{%c6}
  %y = stream.tensor.encode %x : tensor<3x2xi8> in !stream.resource<*>{%c6} -> tensor<3x2xi8, #tiled> in !stream.resource<*>{%size}
  %r = stream.tensor.export %y : tensor<8xi8> in !stream.resource<*>{%size} -> !hal.buffer_view
  util.return %r : !hal.buffer_view
}

// -----

// The command form. The export counts two workgroups, which each add a constant to one element.
// The offsets of the range and of the subspan add up.
// input: 4xi32=1 2 3 4
// result: 4xi32=1 2 13 14
hal.executable private @e {
  hal.executable.variant public @v target(<"llvm-cpu", "embedded-elf-x86_64">) {
    hal.executable.export public @add ordinal(0) layout(<>) count(%device: !hal.device, %n: index) -> (index, index, index) {
      %c1 = arith.constant 1 : index
      hal.return %n, %c1, %c1 : index, index, index
    }
    builtin.module {
      func.func @add() {
        %c4 = arith.constant 4 : index
        %k = hal.interface.constant.load layout(<>) ordinal(0) : i32
        %m = hal.interface.binding.subspan layout(<>) binding(0) offset(%c4) : memref<2xi32, strided<[1], offset: ?>>
        %id = hal.interface.workgroup.id[0] : index
        %x = memref.load %m[%id] : memref<2xi32, strided<[1], offset: ?>>
        %y = arith.addi %x, %k : i32
        memref.store %y, %m[%id] : memref<2xi32, strided<[1], offset: ?>>
        return
      }
    }
  }
}
util.func public @main(%view: !hal.buffer_view) -> !hal.buffer_view {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c12 = arith.constant 12 : index
  %c16 = arith.constant 16 : index
  %ten = arith.constant 10 : i32
  %x = stream.tensor.import %view : !hal.buffer_view -> tensor<4xi32> in !stream.resource<external>{%c16}
  %done = stream.cmd.execute with(%x as %buffer: !stream.resource<external>{%c16}) {
    stream.cmd.dispatch @e::@v::@add[%c2](%ten : i32) {
      rw %buffer[%c4 for %c12] : !stream.resource<external>{%c16}
    }
  } => !stream.timepoint
  %y = stream.timepoint.await %done => %x : !stream.resource<external>{%c16}
  %r = stream.tensor.export %y : tensor<4xi32> in !stream.resource<external>{%c16} -> !hal.buffer_view
  util.return %r : !hal.buffer_view
}

// -----

// A copy that leaves its resource.
util.func public @main() {
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %x = stream.resource.alloc uninitialized : !stream.resource<transient>{%c8}
  %done = stream.cmd.execute with(%x as %buffer: !stream.resource<transient>{%c8}) {
    stream.cmd.copy %buffer[%c4], %buffer[%c8], %c4 : !stream.resource<transient>{%c8} -> !stream.resource<transient>{%c8}  // fault: at offset 8 is out of bounds
  } => !stream.timepoint
  util.return
}

// -----

// A dispatch runs by itself. Its microkernel adds a 1x2 by 2x2 product to the output.
// input: 1x2x1x1xf32=1 2
// input: 1x2x2x1xf32=3 4 5 6
// input: 1x1x1x2xf32=100 200
// result: 1x1x1x2xf32=113 216
hal.executable public @e {
  hal.executable.variant public @v target(<"llvm-cpu", "embedded-elf-x86_64">) {
    hal.executable.export public @main ordinal(0) layout(<>)
    builtin.module {
      func.func @main() {
        %c1 = arith.constant 1 : index
        %c2 = arith.constant 2 : index
        %one = arith.constant 1 : i32
        %two = arith.constant 2 : i32
        %flags = arith.constant 257 : i32
        %a = hal.interface.binding.subspan layout(<>) binding(0) flags(ReadOnly) : memref<1x2x1x1xf32>
        %b = hal.interface.binding.subspan layout(<>) binding(1) flags(ReadOnly) : memref<1x2x2x1xf32>
        %c = hal.interface.binding.subspan layout(<>) binding(2) : memref<1x1x1x2xf32>
        %status = iree_codegen.ukernel.generic "iree_uk_mmt4d" ins(%a, %b : memref<1x2x1x1xf32>, memref<1x2x2x1xf32>) outs(%c : memref<1x1x1x2xf32>) (%c1, %c1, %c2, %one, %two, %one, %flags : index, index, index, i32, i32, i32, i32) strided_dims([[0], [0], [0]]) -> i32
        return
      }
    }
  }
}

// -----

// A lone function of a dispatch, whose hint asks for as many workgroups as its constant says.
// input: 3xi32=1 2 3
// input: i32=3
// result: 3xi32=1 4 9
func.func @main() {
  %k = hal.interface.constant.load layout(<>) ordinal(0) : i32
  %n = arith.index_castui %k : i32 to index
  %in = hal.interface.binding.subspan layout(<>) binding(0) flags(ReadOnly) : memref<3xi32>
  %out = hal.interface.binding.subspan layout(<>) binding(1) : memref<3xi32>
  %id = hal.interface.workgroup.id[0] : index
  %x = memref.load %in[%id] : memref<3xi32>
  %y = arith.muli %x, %x : i32
  memref.store %y, %out[%id] : memref<3xi32>
  iree_codegen.workgroup_count_hint(%n)
  return
}
