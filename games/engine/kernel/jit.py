"""How the kernel is compiled, and the machine instructions that numba does not expose."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, njit, types
from numba.core import cgutils

# Nothing in the kernel allocates, so reference counting would be pure overhead.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_HELPER_OPTIONS: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True}

_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_FINGERPRINT = hashlib.sha256(_SOURCES).hexdigest()[:12]

# Callers of an intrinsic leave out its first parameter, which a type checker cannot know.
intrinsic: Any = extending.intrinsic
# Widens a small field to a plain integer. numba's `int` would leave an unsigned one unsigned.
wide: Any = np.int64


def inlined(function: Callable[..., Any]) -> Any:
    """A helper that only compiled code calls."""
    return njit(forceinline=True, **_HELPER_OPTIONS)(function)


def pasted(function: Callable[..., Any]) -> Any:
    """A helper that calls the network, which numba would compile once more for each such caller."""
    return njit(inline="always", **_HELPER_OPTIONS)(function)


def compiled(signature: Any) -> Callable[[Callable[..., Any]], Any]:
    """An entry point: compiled on import, or loaded from numba's cache."""

    def decorate(function: Callable[..., Any]) -> Any:
        # numba checks a cached function against its own file only, not its helpers' files.
        function.__qualname__ += f"_{_FINGERPRINT}"
        dispatcher = njit(nogil=True, **_OPTIONS)(function)
        with suppress(RuntimeError):  # Nowhere to keep a cache: compile in every process.
            dispatcher.enable_caching()
        function.__globals__[function.__name__] = dispatcher  # So that it may call itself.
        dispatcher.compile(signature)
        dispatcher.disable_compile()
        return dispatcher

    return decorate


@intrinsic
def lowest_bit(_typing: Any, bits: Any) -> Any:
    """The index of the lowest set bit of a non-zero word."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.and_(builder.cttz(arguments[0], cgutils.true_bit), ir.IntType(64)(63))

    return types.int64(bits), generate


@intrinsic
def bit_count(_typing: Any, bits: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(bits), generate


@intrinsic
def prefetch(_typing: Any, array: Any, index: Any) -> Any:
    """Start loading `array[index]` into the processor's cache."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        word = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        read, keep_close, as_data = word(0), word(3), word(1)
        builder.call(function, [address, read, keep_close, as_data])

    return types.void(array, index), generate
