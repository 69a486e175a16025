"""Every bundled ONNX op's versions, operands, attrs and dtypes, against ONNX's own schemas."""

import re

import pytest

from opconform.model.registry import default_registry
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import DType
from opconform_reference.core.op import LATEST_OPSET, ONNX, ONNX_ML

onnx = pytest.importorskip("onnx")

NEWEST = onnx.defs.onnx_opset_version()
OPS = [op for op in default_registry() if op.domain in (ONNX, ONNX_ML) and op.since <= NEWEST]
TOO_NEW = {
    x for since, types in ((25, dtypes.INT2), (28, dtypes.FP6)) if since > NEWEST for x in types
}
DTYPE_OF_CODE = {
    onnx.helper.np_dtype_to_tensor_dtype(DType(name).numpy): name for name in dtypes.ALL - TOO_NEW
}
DTYPE_OF_TYPE = {
    f"tensor({onnx.TensorProto.DataType.Name(code).lower()})": name
    for code, name in DTYPE_OF_CODE.items()
}
KINDS = {
    "INT": {"int", "flag", "dtype"},
    "FLOAT": {"float"},
    "STRING": {"text"},
    "INTS": {"ints"},
    "FLOATS": {"floats"},
    "STRINGS": {"texts"},
    "TENSOR": {"tensor"},
    "GRAPH": {"graph"},
    "TYPE_PROTO": {"type"},
    "SPARSE_TENSOR": {"tensor"},
}
FORMS = {"tensor": "tensor", "seq": "sequence", "optional": "optional"}
LATER_OPTIONAL = {("Gemm", "C"): 11, ("Loop", "v_initial"): 11, ("OptionalHasElement", "input"): 18}
each_version = pytest.mark.parametrize("op", OPS, ids=lambda op: f"{op.name}-{op.since}")


def schema_of(op):
    return onnx.defs.get_schema(op.name, op.since, op.domain)


def settings_and_operands(op):
    """The schema's inputs: those that are attrs here, by name, and the rest."""
    schema, names = schema_of(op), {operand.name for operand in op.operands}
    settings = {
        formal.name.lower(): formal
        for formal in schema.inputs
        if formal.name.lower() in op.attrs.keys() - names - schema.attributes.keys()
    }
    return settings, [formal for formal in schema.inputs if formal.name.lower() not in settings]


@pytest.mark.parametrize("name", sorted({op.name for op in OPS}))
def test_the_versions_are_those_in_force_from_opset_7(name):
    domain, ours = default_registry().lookup(name).domain, [x.since for x in OPS if x.name == name]
    opsets = range(min(7, *ours), min(NEWEST, LATEST_OPSET) + 1)
    schemas = [
        onnx.defs.get_schema(name, n, domain) for n in opsets if onnx.defs.has(name, n, domain)
    ]
    assert ours == sorted({x.since_version for x in schemas if not x.deprecated})


@each_version
def test_attrs_and_defaults(op):
    schema = schema_of(op)
    settings, _ = settings_and_operands(op)
    settable = {name for name, attr in op.attrs.items() if attr.settable}
    in_every_opset = {"num_outputs"} if op.name == "Split" else set()
    assert settable == schema.attributes.keys() | settings.keys() | in_every_opset
    for name, theirs in schema.attributes.items():
        ours = op.attrs[name]
        assert ours.kind in KINDS[theirs.type.name], name
        # The first Constants have one way to give their value, and so require it.
        assert ours.required == theirs.required or op.name == "Constant", name
        default = None
        if theirs.default_value.name:
            default = onnx.helper.get_attribute_value(theirs.default_value)
        if isinstance(default, list):
            default = tuple(x.decode() if isinstance(x, bytes) else x for x in default)
        if ours.kind == "dtype":
            default = DTYPE_OF_CODE.get(default)
        assert ours.default == (default.decode() if isinstance(default, bytes) else default), name


@each_version
def test_operands_and_dtypes(op):
    if op.label == "Erf-13" and NEWEST < 25:
        pytest.skip("later releases of onnx took the integers out of this version")
    schema = schema_of(op)
    _, formals = settings_and_operands(op)
    constraints = {each.type_param_str: each.allowed_type_strs for each in schema.type_constraints}
    assert len(op.operands) == len(formals)
    by_name = {operand.name: operand for operand in op.operands}
    groups = set()
    for operand, formal in zip(op.operands, formals, strict=True):
        may_be_none = formal.option.name == "Optional" or formal.min_arity == 0
        # One reference serves all versions of these ops, though the first needs its input.
        assert operand.optional == may_be_none or op.since < LATER_OPTIONAL.get(
            (op.name, formal.name), 0
        ), operand.name
        assert operand.variadic == (formal.option.name == "Variadic"), operand.name
        leader = by_name[operand.like] if operand.like else operand
        leader = op.operands[op.data] if leader.shares_data_type else leader
        types = constraints.get(formal.type_str, [formal.type_str])
        inner = (re.search(r"tensor\(\w+\)", each)[0] for each in types)
        allowed = {DTYPE_OF_TYPE[each] for each in inner if each in DTYPE_OF_TYPE}
        ours = leader.dtypes_at(op.since) or op.dtypes
        assert ours - dtypes.STRING == allowed, operand.name
        assert "string" not in ours or any("string" in each for each in types), operand.name
        forms = {FORMS[each.partition("(")[0]] for each in types}
        assert set(operand.forms_at(op.since)) == forms, operand.name
        if len(allowed) > 1 and forms == {"tensor"}:
            groups.add((leader.name, formal.type_str))
    # Two operands share a type here exactly if they do there.
    assert len(groups) == len(dict(groups)) == len({theirs for _, theirs in groups})


@each_version
def test_number_of_outputs(op):
    schema = schema_of(op)
    assert op.outputs == schema.min_output
    assert min(op.max_outputs, 1000) == min(schema.max_output, 1000)
