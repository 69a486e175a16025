"""If and SequenceMap."""

from opconform_reference.core.containers import TensorSequence
from opconform_reference.core.dtypes import BOOL, CLASSIC, STRING
from opconform_reference.core.flow import Body, Flow, Value
from opconform_reference.core.op import ANY_NUMBER
from opconform_reference.core.operand import Operand
from opconform_reference.core.validity import require
from opconform_reference.ops.control import op
from opconform_reference.ops.control.bodies import outputs_of, require_tensors, versions


@op(
    "If",
    dict.fromkeys(versions(1, 11, 13), BOOL),
    operands={"cond": Operand(shape=lambda *_: ())},
    max_outputs=ANY_NUMBER,
    arity=outputs_of("then_branch"),
)
def if_(cond: Value, *, then_branch: Body, else_branch: Body, flow: Flow) -> tuple[Value, ...]:
    agree = len(then_branch.outputs) == len(else_branch.outputs)
    require(agree, "the branches must have the same number of outputs")
    require(not then_branch.inputs and not else_branch.inputs, "a branch has no inputs")
    return tuple(flow.run(then_branch if flow.number(cond, "the condition") else else_branch))


@op(
    "SequenceMap",
    {17: CLASSIC | STRING},
    operands={
        "sequence": Operand(forms={"sequence": 17}),
        "others": Operand(CLASSIC | STRING, forms={"tensor": 17, "sequence": 17}, optional=True),
    },
    max_outputs=ANY_NUMBER,
    arity=outputs_of("body"),
)
def sequence_map(sequence: Value, *others: Value, body: Body, flow: Flow) -> tuple[Value, ...]:
    count = len(sequence)
    columns = [x if isinstance(x, TensorSequence) else [x] * count for x in (sequence, *others)]
    require(all(len(each) == count for each in columns), "the sequences must be equally long")
    rows = [flow.run(body, *row) for row in zip(*columns, strict=True)]
    if not rows:  # nothing shows the outputs' dtypes, and no kernel's output could contradict them
        return tuple(sequence.holding([]) for _ in body.outputs)
    require_tensors([each for row in rows for each in row], "the body's outputs")
    return tuple(TensorSequence(column, column[0].dtype) for column in zip(*rows, strict=True))
