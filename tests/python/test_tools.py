"""diff, check, golden cases, and the pytest plug-in."""

import json
import subprocess
import sys

import numpy as np
import pytest

import runir

pytest_plugins = ["pytester"]

MODEL = """func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = arith.mulf %x, %x : tensor<4xf32>
  %1 = arith.addf %0, %x : tensor<4xf32>
  return %1 : tensor<4xf32>
}
"""
WRONG = MODEL.replace("addf", "subf")
WEIGHTED = MODEL.replace("arith.mulf %x, %x", "arith.constant dense_resource<w>")
X = np.array([1, 2, 3, 4], np.float32)


def test_a_diff_has_the_keys_of_the_commands_json(tmp_path):
    log = tmp_path / "log.txt"
    dumps = ("CSE", MODEL), ("<b>", MODEL), ("Bad", WRONG)
    log.write_text(
        "".join(f"// -----// IR Dump After {n} //----- //\n{text}\n" for n, text in dumps)
    )
    diff = runir.diff(log)
    assert (diff.ok, diff.first_difference, diff["pass"]) == (False, 3, "Bad")
    assert [dump.status for dump in diff.dumps] == ["same", "same", "differs"]
    command = [sys.executable, "-m", "runir", "diff", log, "--json"]
    for key, value in json.loads(subprocess.run(command, capture_output=True).stdout).items():
        assert key == "notes" or diff[key] == value
    assert "The first difference is in dump 3" in repr(diff)
    assert "<svg" in diff._repr_html_()
    assert "&amp;lt;b&amp;gt;" in diff._repr_html_()


def test_two_programs_are_compared():
    assert runir.diff(MODEL, MODEL).ok
    assert runir.diff(MODEL, WRONG).op.line == 3
    assert runir.diff(MODEL, WRONG, inputs=X, atol=10).ok


def test_exports_with_other_weights_are_not_called_the_same():
    text = WEIGHTED
    assert runir.diff(runir.Export(text, {"w": X}), runir.Export(text, {"w": X.copy()})).ok
    with pytest.raises(runir.InvalidInputError, match="different weights"):
        runir.diff(runir.Export(text, {"w": X}), runir.Export(text, {"w": -X}))


def test_weights_that_hold_nan_can_be_the_same():
    weights = np.array([1, np.nan, 3, 4], np.float32)
    first = runir.Export(WEIGHTED, {"w": weights})
    assert runir.diff(first, runir.Export(WEIGHTED, {"w": weights.copy()})).ok
    with pytest.raises(runir.InvalidInputError, match="different weights"):
        runir.diff(first, runir.Export(WEIGHTED, {"w": X}))


def test_given_weights_replace_those_of_a_case(tmp_path):
    runir.record(runir.Export(WEIGHTED, {"w": X}), X, to=tmp_path / "case")
    assert runir.run_tests(tmp_path, parameters={"w": X}).ok
    assert "result[0]" in runir.run_tests(tmp_path, parameters={"w": -X}).failures()


def test_a_key_that_a_case_cannot_hold_is_refused(tmp_path):
    export = runir.Export(WEIGHTED.replace("<w>", '<"a=b">'), {"a=b": X})
    with pytest.raises(runir.InvalidInputError, match="cannot hold the key 'a=b'"):
        runir.record(export, X, to=tmp_path / "case")
    assert not list(tmp_path.iterdir())
    runir.record(export, X, to=tmp_path / "case", answers_only=True)
    assert runir.run_tests(tmp_path, export).ok


def test_a_case_that_has_lost_its_last_set_fails(tmp_path):
    runir.record(MODEL, X, -X, to=tmp_path / "case")
    for file in tmp_path.glob("case/set1_*"):
        file.unlink()
    assert "no files of set1" in runir.run_tests(tmp_path).failures()


def test_activations_come_from_arrays_or_an_npz(tmp_path):
    activations = {"square": X * X, "sum": X * X + X}
    np.savez(tmp_path / "layers.npz", **activations)
    for given in activations, tmp_path / "layers.npz":
        assert runir.check(MODEL, X, given).ok
        assert runir.check(WRONG, X, given).first_bad.name == "sum"


def test_a_case_tests_another_program(tmp_path):
    runir.record(MODEL, np.zeros(4), X, to=tmp_path / "case")
    np.testing.assert_array_equal(np.load(tmp_path / "case/set1_expected_0.npy"), X * X + X)
    assert [test.status for test in runir.run_tests(tmp_path).tests] == ["passed", "passed"]
    outcomes = runir.run_tests(tmp_path, WRONG, engine="jit")
    assert not outcomes.ok
    assert "on the inputs of set1" in repr(outcomes)


def test_the_fixture_records_on_request_and_checks_otherwise(pytester):
    model = pytester.makefile(".mlir", model=MODEL)
    pytester.makepyfile("""
        import numpy as np, pytest

        @pytest.mark.parametrize("name", ["a/b", "a:b"])
        def test_model(runir_golden, name):
            runir_golden("model.mlir", np.arange(4) * ord(name[1]))
    """)
    unrecorded = pytester.runpytest_subprocess()
    unrecorded.assert_outcomes(failed=2)
    unrecorded.stdout.fnmatch_lines("*no golden case*--runir-record*")
    pytester.runpytest_subprocess("--runir-record").assert_outcomes(passed=2)
    assert len(list(pytester.path.glob("golden/*/*/case.json"))) == 2
    pytester.runpytest_subprocess("-n2").assert_outcomes(passed=2)
    model.write_text(WRONG)
    changed = pytester.runpytest_subprocess()
    changed.assert_outcomes(failed=2)
    changed.stdout.fnmatch_lines("result[[]0[]]: *")


def test_case_folders_are_collected(pytester):
    runir.record(MODEL, X, to=pytester.path / "cases/one")
    (pytester.path / "cases/one/lowered.mlir").write_text(WRONG)
    (pytester.path / "case.json").write_text("another tool's")
    result = pytester.runpytest_subprocess("-n2")
    result.assert_outcomes(passed=2, failed=2)
    result.stdout.fnmatch_lines("FAILED cases/one/case.json::lowered.mlir:jit*")
    pytester.runpytest_subprocess("--runir-engine=jit").assert_outcomes(passed=1, failed=1)
    (pytester.path / "cases/one/case.json").write_text("{")
    pytester.runpytest_subprocess("--runir-engine=interp").assert_outcomes(failed=1)


def test_a_case_that_lacks_a_file_fails(pytester):
    for lost in "program.mlir", "case.json":
        runir.record(MODEL, X, to=pytester.path / f"no_{lost[:4]}")
        (pytester.path / f"no_{lost[:4]}" / lost).unlink()
    runir.record(MODEL, X, to=pytester.path / "neither", answers_only=True)
    (pytester.path / "neither/case.json").unlink()
    pytester.makefile(".mlir", not_a_case=MODEL)
    pytester.runpytest_subprocess().assert_outcomes(failed=3)


def test_the_fixture_fails_when_the_test_no_longer_fits_its_case(pytester):
    model = MODEL.replace("4x", "?x")
    pytester.makefile(".mlir", model=model + model.replace("@main", "@other"))
    source = """
        import numpy as np, pytest

        X = np.ones(4)

        @pytest.mark.parametrize("index", range(5))
        def test_model(runir_golden, index):
            function, *sets = {}[index]
            runir_golden("model.mlir", *sets, function=function)
    """
    pytester.makepyfile(source.format('([("", X, X)] * 5)'))
    pytester.runpytest_subprocess("--runir-record").assert_outcomes(passed=5)
    calls = '[("main", -X, X), ("other", X, X), ("", X), ("", X, X, X), ("", X, X[:3])]'
    pytester.makepyfile(source.format(calls))
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(passed=1, failed=4)
    changes = "calls @other", "gives 1", "gives 3", "gives [[](3,)[]]"
    result.stdout.fnmatch_lines([f"*{change}; record again*" for change in changes])
