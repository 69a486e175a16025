"""Subgraphs: how they are read, and how errors and doubts pass through them."""

import numpy as np
import pytest

from opconform.compare.outputs import Mismatch, compare
from opconform.trial.materialized import MaterializedSample
from opconform_reference.core import flow
from opconform_reference.core.validity import InvalidInput

SINES = """
cases:
  - name: looped
    inputs: [{values: 3}, null, &x {name: x, values: [0.3, 0.9, 2.5], dtype: float16}]
    op: Loop
    attrs:
      body:
        inputs: [i, going, v]
        nodes: [{op: Sin, inputs: [v], outputs: [next]}]
        outputs: [going, next]
  - name: unrolled
    inputs: [*x]
    graph:
      nodes:
        - {op: Sin, inputs: [x], outputs: [a]}
        - {op: Sin, inputs: [a], outputs: [b]}
        - {op: Sin, inputs: [b], outputs: [c]}
"""


def test_a_loop_has_the_limits_of_its_unrolled_graph(load):
    [looped], [unrolled] = (MaterializedSample(each).expected() for each in load(SINES))
    assert np.array_equal(looped.between, unrolled.between)
    assert (looped.error > 1e-4).all()
    with pytest.raises(Mismatch):
        compare([looped.rounded() * np.float16(1.005)], [looped])


def deciding(limit):
    return f"""
    cases:
      - name: a
        inputs: [{{name: x, values: 1}}, {{name: limit, values: {limit}}}]
        graph:
          nodes:
            - {{op: Exp, inputs: [x], outputs: [e]}}
            - {{op: Less, inputs: [e, limit], outputs: [is_less]}}
            - op: If
              inputs: [is_less]
              outputs: [y]
              attrs: {{then_branch: {{outputs: [x]}}, else_branch: {{outputs: [limit]}}}}
    """


@pytest.mark.parametrize(("limit", "is_open"), [(2.718282, True), (2.72, False)])
def test_the_other_branch_is_open_only_at_a_near_tie(load, limit, is_open):
    [sample] = load(deciding(limit))
    with pytest.raises(Mismatch) as raised:
        compare([np.float32(limit)], MaterializedSample(sample).expected())
    assert raised.value.advisory == is_open


def test_nested_loops_share_one_limit(load, monkeypatch):
    monkeypatch.setattr(flow, "MOST_RUNS", 100)
    nine, ten = load("""
    cases:
      - name: a
        matrix: {n: [9, 10]}
        inputs: [{name: n, values: $n}, {name: x, shape: [2]}]
        graph:
          nodes:
            - op: Loop
              inputs: [n, null, x]
              outputs: [y]
              attrs:
                body:
                  inputs: [i, going, v]
                  nodes:
                    - op: Loop
                      inputs: [n, null, v]
                      outputs: [w]
                      attrs: {body: {inputs: [i, going, v], outputs: [going, v]}}
                  outputs: [going, w]
    """)
    materialized = MaterializedSample(nine)
    assert np.array_equal(materialized.expected()[0].value, materialized.inputs[1])
    with pytest.raises(InvalidInput, match="more than the limit of 100 times"):
        MaterializedSample(ten).expected()


@pytest.mark.parametrize(
    ("branch", "at", "cause"),
    [
        ("{nodes: [{op: Neg, inputs: [xx], outputs: [n]}]}", "{op: Neg", "did you mean 'x'"),
        ("{nodes: [{op: Negg, inputs: [x], outputs: [n]}]}", "Negg", "unknown op"),
        ("{outputs: [zzz]}", "zzz", "unknown tensor 'zzz'"),
        ("{outputs: [y]}", "{op: If", "cycle"),
        ("{outputs: []}", "[]", "at least one output"),
        ("{inputs: [v, v], outputs: [v]}", "[v, v]", "the same name"),
        ("7777", "7777", "expected a subgraph"),
        (
            "{nodes: [{op: Tile, inputs: [x], outputs: [t], attrs: {repeats: {tensor: zzz}}}]}",
            "zzz",
            "unknown tensor 'zzz'",
        ),
    ],
)
def test_a_mistake_in_a_subgraph_is_reported_where_it_is(mistakes, branch, at, cause):
    attrs = f"{{then_branch: {branch}, else_branch: {{outputs: [x]}}}}"
    node = f"{{op: If, inputs: [c], outputs: [y], attrs: {attrs}}}"
    inputs = "[{name: c, values: true}, {name: x, shape: [2], dtype: float32}]"
    text = f"cases: [{{name: a, inputs: {inputs}, graph: {{nodes: [{node}]}}}}]"
    [message] = mistakes(text)
    assert f":1:{text.index(at) + 1}: " in message
    assert cause in message
