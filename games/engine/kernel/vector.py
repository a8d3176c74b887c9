"""A row of floats as one value, so that the network's arithmetic stays in SIMD registers.

`+` and `*` work lane by lane. LLVM splits a vector to suit whatever the processor has.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, overload, register_model

from games.engine.kernel.jit import inlined, intrinsic

WIDTH = 32

Vector = Any
_LANES = ir.VectorType(ir.FloatType(), WIDTH)
_ZEROS = ir.Constant(_LANES, None)


class VectorType(types.Type):
    pass


_vector = VectorType("Vector")
register_model(VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _LANES))


def _row_pointer(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.gep(builder.bitcast(data, _LANES.as_pointer()), [arguments[1]])


@intrinsic
def get(_typing: Any, rows: Any, _row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_row_pointer(context, builder, signature, arguments), align=4)

    return _vector(rows, types.int64), generate


@intrinsic
def put(_typing: Any, rows: Any, _row: Any, _value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _row_pointer(context, builder, signature, arguments), align=4)

    return types.void(rows, types.int64, _vector), generate


@intrinsic
def spread(_typing: Any, _number: Any) -> Any:
    """The same number in every lane."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_ZEROS, arguments[0], ir.IntType(32)(0))
        lane_zero = ir.Constant(ir.VectorType(ir.IntType(32), WIDTH), None)
        return builder.shuffle_vector(first, first, lane_zero)

    return _vector(types.float32), generate


@intrinsic
def where_positive(_typing: Any, _test: Any, _value: Any) -> Any:
    """The second vector in the lanes where the first is positive, and zero in the others."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", arguments[0], _ZEROS), arguments[1], _ZEROS)

    return _vector(_vector, _vector), generate


@intrinsic
def total(_typing: Any, _value: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), _LANES])
        name = f"llvm.vector.reduce.fadd.v{WIDTH}f32"
        function = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(function, [ir.FloatType()(0), arguments[0]], fastmath=("reassoc",))

    return types.float32(_vector), generate


def _define(operation: Callable[..., Any], instruction: str) -> None:
    @intrinsic
    def lanewise(_typing: Any, _one: Any, _other: Any) -> Any:
        def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return getattr(builder, instruction)(*arguments, flags=("contract",))

        return _vector(_vector, _vector), generate

    def implement(one: Any, other: Any) -> Any:
        return lanewise(one, other)

    def select(one: Any, other: Any) -> Any:
        return implement if one == other == _vector else None

    overload(operation)(select)


_define(operator.add, "fadd")
_define(operator.iadd, "fadd")
_define(operator.mul, "fmul")


@inlined
def relu(value: Vector) -> Vector:
    return where_positive(value, value)


@inlined
def transform(rows: np.ndarray, row: int, weights: np.ndarray, matrix: int) -> Vector:
    """`rows[row]` times the square matrix that starts at `weights[matrix]`."""
    source = rows[np.uint64(row)]
    # Four sums, so that no addition waits for the one before.
    first = second = third = fourth = spread(0)
    for lane in range(0, WIDTH, 4):
        first += spread(source[lane]) * get(weights, matrix + lane)
        second += spread(source[lane + 1]) * get(weights, matrix + lane + 1)
        third += spread(source[lane + 2]) * get(weights, matrix + lane + 2)
        fourth += spread(source[lane + 3]) * get(weights, matrix + lane + 3)
    return (first + second) + (third + fourth)
