"""The references against ONNX's own node tests. Run it with onnx 1.19 as well as the current one.

A test passes if each of its values is within the reference's bound, or its own tolerance.
"""

from fnmatch import fnmatchcase

import pytest

from opconform.model.registry import default_registry
from opconform_reference.core.op import DEFAULT_OPSET, ONNX, ONNX_ML

onnx = pytest.importorskip("onnx")
importer = pytest.importorskip("opconform_targets.onnx.importer")

OPS = {op.name for op in default_registry() if op.domain in (ONNX, ONNX_ML)}
HAS_OUR_OPSET = onnx.defs.onnx_opset_version() == DEFAULT_OPSET
NOT_CONVERTED = {
    "test_image_decoder_*": "ImageDecoder is not bundled.",
    "test_ai_onnx_ml_*": "Of the ops for classical machine learning, only ZipMap is bundled.",
    "test_flexattention*": "FlexAttention is in the preview domain, which is not bundled.",
    **dict.fromkeys(
        ("test_adagrad*", "test_adam*", "test_*momentum*"), "The training domain is not bundled."
    ),
}

WRONG_IN_1_19 = {
    "test_attention_*qk_matmul_bias*": "Modes 1 and 2 of qk_matmul_output were swapped since.",
    "test_attention_*qk_matmul_softcap": "The softcap has since been put before the mask.",
    "test_l2normalization_axis_0": "It expects 0 / 0; the specification now defines that as 0.",
    "test_maxunpool_export_with_output_shape": "Its indices do not count through the output.",
    "test_qlinearmatmul_?D_int8_*": "It expects -236 to wrap to 20, where the op saturates.",
    "test_resize_downsample_scales_*_align_corners": (
        "It aligns the corners of the unrounded length; later releases use the output's."
    ),
}
WRONG_LATER = {
    "test_cast*_FLOAT*_to_*INT[24]*": "Out of range, which is open, it expects what astype gives.",
    "test_averagepool_3d_dilations_large_count_include_pad_is_1_ceil_mode_is_True": (
        "It counts what ceil_mode's last window overhangs as padding; in 1.19 it does not."
    ),
}
WRONG = WRONG_IN_1_19 if HAS_OUR_OPSET else WRONG_LATER
WITHOUT_A_TEST = dict.fromkeys(
    (
        *("ConcatFromSequence", "Optional", "SequenceAt", "SequenceConstruct", "SequenceEmpty"),
        *("SequenceErase", "SequenceLength", "Multinomial", "RandomNormal", "RandomNormalLike"),
        *("RandomUniform", "RandomUniformLike", "GlobalLpPool", "MaxRoiPool", "ZipMap"),
    ),
    "ONNX has no node test of it alone.",
)


@pytest.fixture(scope="module")
def imported():
    return list(importer.convert(importer.node_tests()))


def test_every_other_test_converts(imported):
    left_out = {
        each.name: each.problem
        for each in imported
        if not each.case and not any(fnmatchcase(each.name, x) for x in NOT_CONVERTED)
    }
    assert left_out == {}


@pytest.mark.skipif(HAS_OUR_OPSET, reason="the share is that of the current release's tests")
def test_the_references_pass_97_percent_of_all_tests(imported):
    assert sum(bool(each.case and not each.problem) for each in imported) >= 0.97 * len(imported)


def test_the_references_pass(imported):
    unexplained = {
        each.name: each.problem
        for each in imported
        if each.case and each.problem and not any(fnmatchcase(each.name, x) for x in WRONG)
    }
    assert unexplained == {}


@pytest.mark.skipif(not HAS_OUR_OPSET, reason="a later release may mend its own tests")
def test_each_exception_is_needed_and_imports_as_advisory(imported):
    for pattern in WRONG:
        # An expanded test holds the op's function body of that release, and agrees with it.
        alone = (each for each in imported if each.case and len(each.ops) == 1)
        matches = [each for each in alone if fnmatchcase(each.name, pattern)]
        assert matches, pattern
        assert all(each.problem and each.case["advisory"] for each in matches), pattern


@pytest.mark.skipif(not HAS_OUR_OPSET, reason="it takes onnx 1.19 to test every op")
def test_every_op_passes_a_test(imported):
    passed = {each.case.get("op") for each in imported if each.case and not each.problem}
    defined = {name for name in OPS if onnx.defs.has(name) or onnx.defs.has(name, ONNX_ML)}
    assert defined - passed == set(WITHOUT_A_TEST)
