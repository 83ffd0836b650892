"""Loading and calling."""

import gc
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import ml_dtypes
import numpy as np
import pytest

import runir

SUBTRACT = """func.func @main(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c = arith.subf %a, %b : tensor<?x?xf32>
  return %c : tensor<?x?xf32>
}"""

# Counts up to its argument, which for a negative one takes centuries.
COUNT = """func.func @main(%n: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %count = scf.while (%i = %zero) : (i64) -> i64 {
    %more = arith.cmpi ne, %i, %n : i64
    scf.condition(%more) %i : i64
  } do {
  ^bb0(%i: i64):
    %next = arith.addi %i, %one : i64
    scf.yield %next : i64
  }
  return %count : i64
}"""

STATE = """ml_program.global private mutable @total(dense<1.0> : tensor<2xf32>) : tensor<2xf32>
func.func @put(%x: tensor<2xf32>) {
  ml_program.global_store @total = %x : tensor<2xf32>
  return
}
func.func @parts(%x: tensor<2xf32>)
    -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %total = ml_program.global_load @total : tensor<2xf32>
  %fixed = arith.constant dense<[5.0, 6.0]> : tensor<2xf32>
  return %x, %x, %total, %fixed : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}"""

WEIGHTED = """func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %w = arith.constant dense_resource<w> : tensor<2xf32>
  %y = arith.mulf %x, %w : tensor<2xf32>
  return %y : tensor<2xf32>
}"""

GRID = np.arange(24, dtype=np.float32).reshape(4, 6)
engines = pytest.mark.parametrize("engine", ["jit", "interp"])


def identity(type, **options):
    return runir.load(f"func.func @f(%x: {type}) -> {type} {{ return %x : {type} }}", **options)


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


class OnlyDLPack:
    def __dlpack__(self, **arguments):
        return GRID.T.__dlpack__(**arguments)

    def __dlpack_device__(self):
        return GRID.__dlpack_device__()


@engines
@pytest.mark.parametrize(
    "array",
    [
        GRID,
        GRID.T,
        GRID[::-2, 1::2],
        GRID[:0],
        read_only(GRID),
        np.broadcast_to(GRID[0], (3, 6)),
        GRID.astype(">f4"),
        GRID.astype(np.float64),
        GRID.astype(np.int16),
        GRID.astype(ml_dtypes.bfloat16).T,
        np.frombuffer(b"\0" + GRID.tobytes(), np.float32, offset=1).reshape(4, 6),
        np.rec.fromarrays([GRID, GRID.astype(np.int8)], names="f,i").view(np.ndarray)["f"],
        GRID.tolist(),
    ],
)
def test_any_layout_and_type_of_array_is_read(engine, array):
    expected = np.asarray(array).astype(np.float32) - 1
    result = runir.load(SUBTRACT, engine=engine)(array, np.ones_like(expected))
    np.testing.assert_array_equal(result, expected, strict=True)


def test_an_object_needs_only_dlpack():
    np.testing.assert_array_equal(identity("tensor<6x4xf32>")(OnlyDLPack()), GRID.T)


@engines
@pytest.mark.parametrize(
    ("type", "given", "expected"),
    [
        ("i1", True, np.True_),
        ("i4", -3, np.int8(-3)),
        ("i4", ml_dtypes.int4(-3), np.int8(-3)),
        ("ui8", 200, np.uint8(200)),
        ("index", 7, np.int64(7)),
        ("f16", 1.5, np.float16(1.5)),
        ("bf16", 1.01, np.float32(1.0078125)),
        ("f8E4M3FN", ml_dtypes.float8_e4m3fn(-2.5), np.float32(-2.5)),
        ("complex<f32>", 1 + 2j, np.complex64(1 + 2j)),
    ],
)
def test_each_element_type_has_a_numpy_form(engine, type, given, expected):
    result = identity(f"tensor<{type}>", engine=engine)(given)
    np.testing.assert_array_equal(result, expected, strict=True)


@pytest.mark.parametrize("dtype", [np.complex64, np.complex128])
def test_a_complex_array_is_no_real_input(dtype):
    with pytest.raises(runir.InvalidInputError, match="not real"):
        identity("tensor<?x?xf32>")(np.array([1 + 2j], dtype))


def test_integers_of_the_right_width_fit_whatever_their_sign():
    assert identity("tensor<si8>")(np.uint8(200)) == -56
    with pytest.raises(runir.InvalidInputError):
        identity("tensor<ui64>")(np.int32(-1))


def test_a_contiguous_array_is_not_copied():
    weights = np.array([2, 3], np.float32)
    holders = sys.getrefcount(weights)
    program = runir.load(WEIGHTED, parameters={"w": weights})
    assert sys.getrefcount(weights) > holders
    assert program([1, 2]).tolist() == [2, 6]
    del program
    gc.collect()
    assert sys.getrefcount(weights) == holders


@engines
def test_results_are_the_callers_own(engine):
    program = runir.load(STATE, engine=engine)
    x = np.array([3, 4], np.float32)
    program["put"](x)[:] = -1
    x[:] = [7, 8]
    results = program["parts"](x)
    for result in (*results, program.get_global("total")):
        result += 100
    assert [r.tolist() for r in results] == [[107, 108], [107, 108], [103, 104], [105, 106]]
    assert [r.tolist() for r in program["parts"](x)] == [[7, 8], [7, 8], [3, 4], [5, 6]]
    program.set_global("total", [9, 10])
    assert program["parts"](x)[2].tolist() == [9, 10]


@engines
def test_a_fork_has_globals_of_its_own(engine):
    first = runir.load(STATE, engine=engine)
    first["put"]([3, 4])
    second = first.fork()
    assert second.get_global("total").tolist() == [3, 4]
    second["put"]([5, 6])
    first.set_global("total", [7, 8])
    assert second["parts"]([0, 0])[2].tolist() == [5, 6]
    assert first["parts"]([0, 0])[2].tolist() == [7, 8]


def test_masked_elements_are_refused():
    program = runir.load(SUBTRACT)
    with pytest.raises(runir.InvalidInputError, match="no mask"):
        program(np.ma.masked_less(GRID, 1), GRID)
    assert not program(np.ma.masked_less(GRID, 0), GRID).any()


def test_inputs_go_by_name():
    program = runir.load(SUBTRACT)
    assert program(b=[[1]], a=[[5]]).item() == program([[5]], b=[[1]]).item() == 4
    assert program["main"].arguments[0] == ("%a", "tensor<?x?xf32>", (None, None))
    with pytest.raises(runir.InvalidInputError, match="two inputs"):
        program([[5]], a=[[1]])
    with pytest.raises(runir.InvalidInputError, match="needs an input for %a"):
        program(b=[[1]])


def test_a_source_is_a_path_or_text(tmp_path):
    path = tmp_path / "100%.mlir"
    path.write_text(SUBTRACT)
    for source in path, str(path), SUBTRACT, SUBTRACT.encode():
        assert runir.load(source).functions == ["main"]


def test_made_up_weights_are_noted_and_missing_ones_refused(caplog):
    program = runir.load(WEIGHTED)
    assert program(*program.default.make_up_inputs()).shape == (2,)
    assert "made up 1 constant" in caplog.text
    assert "made up 1 constant" in program.notes[0]
    with pytest.raises(runir.InvalidInputError, match="'w'"):
        runir.load(WEIGHTED, parameters={"v": [1.0, 2.0]})([1, 2])


def test_what_the_program_prints_goes_to_stdout(capsys):
    assert runir.load("func.func @f(%x: i32) {\nvector.print %x : i32\nreturn\n}")(12) == ()
    assert capsys.readouterr().out == "12\n"


@pytest.mark.parametrize(
    ("action", "error", "words"),
    [
        (lambda: runir.load("absent.mlir"), runir.InvalidInputError, "absent.mlir"),
        (lambda: runir.load(3), runir.InvalidInputError, "got int"),
        (lambda: runir.load(SUBTRACT, engine="gpu"), runir.InvalidInputError, "neither"),
        (lambda: runir.load(SUBTRACT)["mian"], runir.InvalidInputError, "main"),
        (lambda: runir.load(SUBTRACT)(GRID), runir.InvalidInputError, "takes 2 inputs"),
        (lambda: runir.load(SUBTRACT)("a", GRID), runir.InvalidInputError, "expected numbers"),
        (lambda: identity("i8")(300), runir.InvalidInputError, "%x"),
        (lambda: identity("i8")(1.5), runir.InvalidInputError, "%x"),
        (lambda: runir.load(COUNT, timeout=0.05)(-1), runir.LimitError, "time limit"),
        (
            lambda: runir.load(SUBTRACT.replace("arith.subf", "acme.frob"))(GRID, GRID),
            runir.UnsupportedError,
            "acme.frob",
        ),
    ],
)
def test_a_failure_says_what_is_wrong(action, error, words):
    with pytest.raises(error, match=words):
        action()


def test_a_fault_has_its_place():
    program = runir.load(SUBTRACT.replace("f32", "i32").replace("subf", "divsi"))
    with pytest.raises(runir.FaultError) as caught:
        program([[1]], [[0]])
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.line, error.op) == (2, "arith.divsi")


def interrupt_soon():
    """The timer's thread runs only if the call has released the GIL."""
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()


@engines
def test_ctrl_c_stops_a_call(engine):
    program = runir.load(COUNT, engine=engine, timeout=60)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            interrupt_soon()
            program(-1)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert program(5) == 5


def test_a_stopped_call_fails_even_if_the_handler_raises_nothing():
    program, seen = runir.load(COUNT, timeout=60), []
    previous = signal.signal(signal.SIGINT, lambda number, frame: seen.append(number))
    try:
        with pytest.raises(runir.Error, match="cancelled"):
            interrupt_soon()
            program(-1)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert seen == [signal.SIGINT]


def test_ctrl_c_reaches_python_through_another_librarys_handler():
    script = f"""if True:
        import faulthandler, os, signal, threading, runir
        signal.signal(signal.SIGINT, signal.default_int_handler)
        program = runir.load({COUNT!r}, timeout=60)
        # Listing all threads crashes Python if the timer's ends meanwhile.
        faulthandler.register(signal.SIGINT, all_threads=False, chain=True)
        program(1)
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
        program(-1)
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stderr.endswith("KeyboardInterrupt\n")


def test_threads_share_a_function():
    program = runir.load(SUBTRACT)
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(
            lambda n: program(np.full((n % 7 + 1, 99), n), np.ones((n % 7 + 1, 99))), range(200)
        )
        assert [result.mean() for result in results] == list(range(-1, 199))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_of_fork_can_call_while_the_parent_compiles():
    program = runir.load(SUBTRACT, threads=2)
    large = np.ones((600, 600), np.float32)
    program(large, large)
    done = threading.Event()

    def compile_new_shapes():
        rows = 0
        while not done.is_set():
            rows = rows % 500 + 1
            program(large[:rows], large[:rows])

    def call():
        np.testing.assert_array_equal(program(3 * large, large), 2 * large)

    thread = threading.Thread(target=compile_new_shapes)
    thread.start()
    try:
        for _ in range(20):
            child = multiprocessing.get_context("fork").Process(target=call, daemon=True)
            child.start()
            child.join(60)
            assert child.exitcode == 0
    finally:
        done.set()
        thread.join()


def test_the_package_holds_the_command():
    command = [sys.executable, "-m", "runir"]
    assert runir.__version__ in subprocess.check_output([*command, "--version"], text=True)
    assert subprocess.run([*command, "absent.mlir"], capture_output=True).returncode == 2
