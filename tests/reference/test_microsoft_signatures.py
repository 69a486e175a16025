"""The operands, attrs, dtypes and outputs of ONNX Runtime's fused ops, against its own schemas."""

import pytest
from packaging.version import Version

from opconform.model.registry import default_registry, node_domain
from opconform_reference.core.op import MICROSOFT

onnx = pytest.importorskip("onnx")
ort = pytest.importorskip("onnxruntime")

# These ops have one version, whose schema grows from release to release.
SCHEMAS_OF = Version("1.32")
RELEASE = Version(".".join(ort.__version__.split(".")[:2]))
pytestmark = pytest.mark.skipif(RELEASE < SCHEMAS_OF, reason="its schemas lack parts of ours")

# What the references leave out: attrs, the last operands, the last outputs and dtypes.
LEFT_OUT = {
    "GroupQueryAttention": """k_scale v_scale q_norm_weight k_norm_weight query_seqlens output_qk
        k_norm_epsilon q_norm_epsilon qk_norm_epsilon kv_cache_bit_width k_quant_type v_quant_type
        qk_output sliding_window_cache uint8 int8 float8e4m3fn""",
    "MultiHeadAttention": "past_sequence_length cache_indirection qk",
    "com.microsoft.Attention": """past_sequence_length past_present_share_buffer do_rotary
        rotary_embedding_dim""",
    "FusedGemm": "int32 int64 uint32 uint64",
    "MoE": "swiglu_limit_after_activation",
    "QMoE": """router_weights fc1_global_scale fc2_global_scale fc1_act_scale fc2_act_scale
        fc1_act_block_scale fc2_act_block_scale swiglu_limit_after_activation weights_prepacked
        quant_type fc1_expert_weight_bits fc2_expert_weight_bits fc3_expert_weight_bits
        float8e4m3fn float8e8m0""",
}
# Only QMoE's float formats of few bits do without these, and those are left out.
REQUIRED_HERE = {"fc1_scales", "fc2_scales"}
KINDS = {
    "INT": {"int", "flag", "dtype"},
    "FLOAT": {"float"},
    "STRING": {"text"},
    "INTS": {"ints"},
    "FLOATS": {"floats"},
}
OPS = [op for op in default_registry() if op.domain == MICROSOFT]
each_op = pytest.mark.parametrize("op", OPS, ids=lambda op: op.name)


@pytest.fixture(scope="module")
def schemas():
    everything = ort.capi.onnxruntime_pybind11_state.get_all_operator_schema()
    return {(each.domain, each.name): each for each in everything}


@pytest.fixture
def schema(schemas, op):
    return schemas[node_domain(op), op.op_type]


def assert_covers(op, ours, theirs):
    """A later release may have more, but never less."""
    wanted = set(theirs) - set(LEFT_OUT.get(op.name, "").split())
    assert set(ours) == wanted if RELEASE == SCHEMAS_OF else set(ours) <= wanted


@each_op
def test_attrs_and_defaults(op, schema):
    assert_covers(op, op.attrs, schema.attributes)
    for name, ours in op.attrs.items():
        theirs = schema.attributes[name]
        assert ours.kind in KINDS[theirs.type.name], name
        assert ours.required == theirs.required, name
        written = onnx.AttributeProto.FromString(theirs._default_value)
        if written.type:
            default = onnx.helper.get_attribute_value(written)
            if ours.kind == "dtype":
                default = onnx.helper.tensor_dtype_to_np_dtype(default).name
            assert ours.default == (default.decode() if ours.kind == "text" else default), name


@each_op
def test_operands_and_dtypes(op, schema):
    names = [formal.name for formal in schema.inputs]
    assert_covers(op, names[: len(op.operands)], names)
    constraints = {each.type_param_str: each.allowed_type_strs for each in schema.type_constraints}
    by_name = {operand.name: operand for operand in op.operands}
    for operand, formal in zip(op.operands, schema.inputs[: len(op.operands)], strict=True):
        assert operand.name == ("x" if formal.name == "input" else formal.name.lower())
        is_optional = formal.option.name == "Optional" and formal.name not in REQUIRED_HERE
        assert operand.optional == is_optional, operand.name
        leader = by_name[operand.like] if operand.like else operand
        spelled = {"float32": "float", "float64": "double"}
        ours = [spelled.get(each, each) for each in leader.dtypes_at(op.since) or op.dtypes]
        theirs = constraints.get(formal.typeStr, [formal.typeStr])
        assert_covers(op, ours, [each.removeprefix("tensor(")[:-1] for each in theirs])


@each_op
def test_number_of_outputs(op, schema):
    assert op.outputs == schema.min_output
    names = [formal.name for formal in schema.outputs]
    assert op.max_outputs <= len(names)
    assert_covers(op, names[: op.max_outputs], names)
