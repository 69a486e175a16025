"""Loading a target from a file."""

import sys

import pytest

from opconform.target.loading import TargetError, TargetSpec

TARGET = "import opconform\ntarget = opconform.Target({!r})\n"


@pytest.fixture
def package(pytester):
    """Writes the package `my_kernels` under a folder, with a target that has the folder's name."""

    def package(folder, module="kernels"):
        inside = pytester.mkdir(folder) / "my_kernels"
        inside.mkdir()
        (inside / "__init__.py").touch()
        (inside / f"{module}.py").write_text(TARGET.format(folder))
        return TargetSpec(f"{folder}/my_kernels/{module}.py:target", pytester.path)

    return package


def test_another_copy_of_a_package_never_stands_in_for_the_file(package):
    installed, edited = package("installed"), package("edited")
    assert installed.load().name == "installed"
    with pytest.raises(TargetError, match=r"another package named my_kernels.*installed"):
        edited.load()


def test_nor_does_a_copy_that_comes_first_on_the_path(pytester, package):
    edited, _ = package("edited"), package("installed")
    for folder in ("edited", "installed"):
        pytester.syspathinsert(pytester.path / folder)
    with pytest.raises(TargetError, match=r"another package named my_kernels.*installed"):
        edited.load()


def test_the_init_file_of_a_package_runs_once(package):
    assert package("only", "__init__").load() is sys.modules["my_kernels"].target


def test_a_skip_during_the_import_is_a_reason_and_no_crash(pytester):
    pytester.makepyfile(skipping="import pytest\npytest.skip('no GPU', allow_module_level=True)")
    with pytest.raises((TargetError, pytest.skip.Exception)) as raised:
        TargetSpec("skipping.py:target", pytester.path).load()
    assert raised.type is TargetError and "no GPU" in str(raised.value)
