"""Runs a StableHLO file on XLA once for each line of its input.

It takes the arguments from an npz, writes the results there, and then prints "ok" or the error.
"""

import sys
from pathlib import Path

import jax
import numpy as np
from jax.extend import backend

program, arrays = map(Path, sys.argv[1:])
device = jax.devices("cpu")[0]
for _ in sys.stdin:
    try:
        executable = device.client.compile_and_load(
            program.read_text(), [device], backend.get_compile_options(1, 1)
        )
        inputs = [jax.device_put(array, device) for array in np.load(arrays).values()]
        np.savez(arrays, *executable.execute(inputs))
        print("ok", flush=True)
    except jax.errors.JaxRuntimeError as error:
        print(" ".join(str(error).split()), flush=True)
