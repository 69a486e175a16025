"""Every public name has a docstring that describes its arguments, and an example that works.

A method's example continues that of its class. An example that makes a `target` or a test
function is also run against the bundled cases, since defining a kernel proves little.
"""

import doctest
import inspect
import re
import subprocess
import sys
from ctypes.util import find_library
from pathlib import Path

import pytest

import opconform
import opconform_targets
from pytest_opconform.fixture import OpenSample

NAMES = {
    f"{package.__name__}.{name}": getattr(package, name)
    for package in (opconform, opconform_targets)
    for name in package.__all__
} | {"pytest_opconform.fixture.OpenSample": OpenSample}
NOT_PUBLIC = {"opconform.Target.precision_of"}
MEMBERS = {
    f"{name}.{key}": member.fget if isinstance(member, property) else member
    for name, owner in NAMES.items()
    if inspect.isclass(owner)
    for key, member in vars(owner).items()
    if inspect.isroutine(member) or isinstance(member, property)
    if not key.startswith("_") and f"{name}.{key}" not in NOT_PUBLIC
}
PUBLIC = NAMES | MEMBERS
# The ops that the examples implement. One example is ONNX Runtime, whose fusions have known bugs.
SAMPLES = ["--opconform-bundled", "--opconform-op=Neg,Relu,LeakyRelu,Exp", "-k", "not fusion"]


def docstring(name):
    """Unlike `inspect.getdoc`, this takes none from a base class."""
    return inspect.cleandoc(PUBLIC[name].__doc__ or "")


def example(name):
    """Return the text to run, or skip the test if that needs something that is not installed."""
    text = docstring(name)
    if name in MEMBERS:
        text = f"{docstring(name.rpartition('.')[0])}\n\n{text}"
    for package in re.findall(r">>> (?:import|from) (onnx\w*)", text):
        pytest.importorskip(package)
    if "find_library" in text and not find_library("m"):
        pytest.skip("needs libm")
    return text


def parameters(thing):
    # An exception takes only its message, and users never make the fixture's sample.
    if thing is OpenSample or (inspect.isclass(thing) and issubclass(thing, Exception)):
        return set()
    return set(inspect.signature(thing).parameters) - {"self"}


@pytest.mark.parametrize("name", PUBLIC)
def test_the_docstring_describes_each_argument(name):
    sections = re.findall(r"^(?:Args|Attributes):\n((?: .*\n)+)", docstring(name), re.MULTILINE)
    described = set(re.findall(r"^ {4}\**(\w+):", "".join(sections), re.MULTILINE))
    if PUBLIC[name] is OpenSample:
        assert described == {"id", "inputs", "attrs"}
    else:
        assert described == parameters(PUBLIC[name])


@pytest.mark.parametrize("name", PUBLIC)
def test_the_example_prints_what_it_shows(name, own_ops):
    # Under any other title, such as "Example:", the site would not show it as code.
    assert re.search(r"^Examples:\n(?s:.*)>>> ", docstring(name), re.MULTILINE)
    test = doctest.DocTestParser().get_doctest(example(name), {}, name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0


@pytest.mark.parametrize(
    "name",
    [x for x in PUBLIC if re.search(r">>> (target =|@target|target.c_)|def test_", docstring(x))],
)
def test_the_examples_kernel_conforms(name, pytester):
    script = doctest.script_from_examples(example(name))
    pytester.makepyfile(test_example=script)
    arguments = ["--opconform-target=test_example.py:target", *SAMPLES]
    run = pytester.runpytest_subprocess("-q", *([] if "def test_" in script else arguments))
    assert run.ret == 0 and run.parseoutcomes()["passed"] > 0


def test_the_api_reference_has_every_public_name():
    page = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")
    page = page.replace("assert_close.assert_close", "assert_close")
    assert set(re.findall(r"^::: (\S+)", page, re.MULTILINE)) == NAMES.keys()


def test_importing_the_targets_imports_no_onnx():
    script = "import sys, opconform_targets; assert 'onnx' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)
