"""Loads the target that a name, `module:attr` or `path.py:attr` stands for."""

import importlib
import importlib.metadata
import importlib.util
import inspect
import os
import sys
import traceback
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from opconform.target.target import Target
from opconform.wording import describe_exception, unknown

ENTRY_POINTS = "opconform.targets"


class TargetError(Exception):
    """Why a target can't be loaded."""


@dataclass(frozen=True)
class TargetSpec:
    """All that another process needs to load the same target."""

    text: str  # `onnxruntime,optimization=none`: options go to a function that makes the target
    folder: Path  # what a path in it is relative to

    @property
    def may_load_early(self) -> bool:
        """Whether loading it runs none of the user's code, as for a package's entry point."""
        return ":" not in self.text.partition(",")[0]

    def load(self) -> Target:
        name, *options = self.text.split(",")
        try:
            target = _make(self._find(name), options)
            for kernel in target.kernels:
                kernel.check_attrs(target.registry)
        except TargetError as error:
            raise TargetError(f"can't load the target {self.text!r}: {error}") from None
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # `sys.exit` and `pytest.importorskip` raise no `Exception`
            problem = describe_exception(error) + _place_in_users_code(error)
            raise TargetError(f"can't load the target {self.text!r}: {problem}") from None
        return target

    def text_from(self, folder: Path) -> str:
        """Return the text that names the same target from another folder."""
        where = self.text.partition(",")[0].rpartition(":")[0]
        if not where or folder == self.folder or not (path := self._file(where)):
            return self.text
        # On Windows, no relative path leads to another drive.
        start = os.path.relpath(path, folder) if path.drive == folder.drive else str(path)
        return start + self.text.removeprefix(where)

    def _file(self, where: str) -> Path | None:
        """Return the file that a path names, or that of a module which lies in the folder."""
        if where.endswith(".py"):
            return self.folder / os.path.expanduser(where)
        module = self.folder.joinpath(*where.split("."))
        return next(filter(Path.is_file, (module / "__init__.py", Path(f"{module}.py"))), None)

    def _find(self, name: str) -> Any:
        where, colon, attribute = name.rpartition(":")
        if name.endswith(".py"):
            raise TargetError(f"say which target of the file, as in {name}:target")
        if not colon:
            installed = installed_targets()
            if name not in installed:
                forms = "for your own, write path.py:attr or module:attr"
                raise TargetError(f"{unknown('target', name, installed)} ({forms})")
            return installed[name].load()
        if where.endswith(".py"):
            module = import_file(self.folder / os.path.expanduser(where))
        else:
            _add_to_path(self.folder)
            module = importlib.import_module(where)
        if not hasattr(module, attribute):
            targets = [key for key, value in vars(module).items() if isinstance(value, Target)]
            raise TargetError(f"{where} has an {unknown('target', attribute, targets)}")
        return getattr(module, attribute)


def installed_targets() -> dict[str, importlib.metadata.EntryPoint]:
    return {each.name: each for each in importlib.metadata.entry_points(group=ENTRY_POINTS)}


def import_file(path: Path) -> ModuleType:
    """Import a file once, with its neighbours and its package importable."""
    if not path.is_file():
        raise TargetError(f"there is no file {path}")
    path = path.resolve()
    for module in list(sys.modules.values()):
        file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
        if file and file.endswith(path.name) and Path(file).resolve() == path:
            return module
    root = next(folder for folder in path.parents if not (folder / "__init__.py").is_file())
    _add_to_path(root)
    name = ".".join(path.relative_to(root).with_suffix("").parts)
    if root != path.parent:
        _require_package_in(root, name.partition(".")[0])
        return importlib.import_module(name.removesuffix(".__init__"))
    while name in sys.modules:
        name += "_"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module


def _require_package_in(folder: Path, package: str) -> None:
    """Refuse where an import would give another copy, whose code would be tested in its place."""
    spec = importlib.util.find_spec(package)
    own = folder / package / "__init__.py"
    if spec and not (spec.origin and Path(spec.origin).resolve() == own.resolve()):
        other = spec.origin or "a folder without __init__.py"
        raise TargetError(
            f"Python finds another package named {package} ({other}) before the one in {folder}: "
            "put this one first on the path, or rename one"
        )


def _add_to_path(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))


def _make(found: Any, options: list[str]) -> Target:
    valid = inspect.signature(found).parameters if inspect.isfunction(found) else {}
    if options and not (valid and all("=" in option for option in options)):
        form = f"options as {min(valid)}=VALUE" if valid else "no options"
        raise TargetError(f"it takes {form}; for several targets, repeat --opconform-target")
    if inspect.isfunction(found):
        settings = dict(option.partition("=")[::2] for option in options)
        for key in settings.keys() - valid.keys():
            raise TargetError(unknown("option", key, valid))
        found = found(**settings)
    if not isinstance(found, Target):
        raise TargetError(f"it is a {type(found).__name__}, not an opconform.Target")
    return found


def _place_in_users_code(error: BaseException) -> str:
    ours = Path(__file__).parents[1]
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not Path(frame.filename).is_relative_to(ours) and "importlib" not in frame.filename
    ]
    return f" (at {frames[-1].filename}:{frames[-1].lineno})" if frames else ""
