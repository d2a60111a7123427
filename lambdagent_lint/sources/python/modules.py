"""Finds what an import names, and runs the project's modules when something from them is needed."""

import ast
import os
import sys
from collections.abc import Collection, Iterator, Mapping
from functools import cache, cached_property, partial

from ...model import Span
from ..discovery import repository_root
from ..files import File
from ..imports import ImportIndex, in_package
from ..nodes import Node, Scalar
from ..versions import Pins
from ..workspace import Workspace, ancestors
from .alternatives import narrow
from .definitions import Module, Scope
from .machine import Machine, imported
from .values import Computed, External, Trace, short_name

_BUILD_FILES = ("pyproject.toml", "setup.py")
_MAX_EAGER_DEPTH = 20  # imports inside imports that run at once; deeper ones wait until they are needed


class Importer:
    def __init__(
        self,
        machine: Machine,
        workspace: Workspace,
        root: str,
        index: ImportIndex,
        frameworks: Mapping[str, Collection[str]],
        pins: Pins,
        constants: Mapping[tuple[str, str], object],
    ) -> None:
        self._machine = machine
        self._workspace = workspace
        self._top = repository_root(workspace, root) or (
            workspace.base if root.startswith(workspace.base) else root
        )
        self._index = index
        self._frameworks = frameworks
        self._pins = pins
        self._constants = constants
        self._modules: dict[str, Module] = {}
        self._resolving: set[tuple[Module, str]] = set()
        self._depth = 0
        self.eager: Collection[
            File
        ] = ()  # these run when they are imported, as they may change what they import
        self.mains: list[tuple[Scope, list[ast.stmt]]] = []
        self.package_of = cache(self._package_of)
        self._find = cache(self._search)

    def _package_of(self, name: str) -> str:
        return next((package for package in self._frameworks if in_package(name, package)), "")

    def is_framework(self, name: str) -> bool:
        return bool(self.package_of(name))

    def external(self, name: str, span: Span) -> Node:
        if (key := (self.package_of(name), short_name(name))) in self._constants:
            return Scalar(self._constants[key], span)
        return External(name, span)

    def module_of(self, file: File, name: str = "") -> Module:
        if file.path not in self._modules:
            folder = file.folder if file.name == "__init__.py" else None
            self._modules[file.path] = Module(name, file, folder)
        module = self._modules[file.path]
        module.name = module.name or name
        return module

    def load(self, module: Module) -> None:
        """Run a module's body once. Its `__main__` block waits in `mains` until all modules have run."""
        if module.scope or not module.file or not (syntax := module.file.syntax):
            return
        m = self._machine
        module.scope = scope = Scope(module, syntax)
        self._depth += 1
        with m.apart(Trace(), scope, module.span):
            for statement in syntax.body:
                m.idle = 0
                if (
                    isinstance(statement, ast.If)
                    and _is_main(statement.test)
                    and module.file.name.endswith(".py")
                ):
                    self.mains.append((scope, statement.body))
                    m.run(statement.orelse)
                else:
                    m.run([statement])
                    m.path = ()
        self._depth -= 1

    def bind(self, node: ast.Import | ast.ImportFrom) -> None:
        m, span = self._machine, self._machine.scope.syntax.span(node)
        for alias in node.names:
            if isinstance(node, ast.Import):
                self._imported(alias.name, 0, span)
                name = alias.name if alias.asname else alias.name.partition(".")[0]
                m.assign(alias.asname or name, self._imported(name, 0, span))
                continue
            source = self._imported(node.module or "", node.level, span)
            if alias.name == "*":
                m.scope.module.stars.insert(0, source)
            elif isinstance(source, Module):
                m.assign(alias.asname or alias.name, Computed(partial(self._later, source, alias.name), span))
            elif isinstance(source, External):
                m.assign(
                    alias.asname or alias.name,
                    Computed(partial(self._outside, f"{source.name}.{alias.name}"), span),
                )
            else:
                m.assign(alias.asname or alias.name, source)

    def _later(self, module: Module, name: str, use: Node) -> Node:
        return self.member(module, name, use.span)

    def _outside(self, name: str, use: Node) -> Node:
        return self.external(name, use.span)

    def _imported(self, name: str, level: int, span: Span) -> Node:
        module = self.find(name, os.path.dirname(span.path), level)
        if module is None or (module.span.path == span.path and not module.folder):
            return Node(span) if level else External(name, span)
        if module.file in self.eager and self._depth < _MAX_EAGER_DEPTH:
            self.load(module)
        return module

    def member(self, module: Module, name: str, span: Span) -> Node:
        if found := self.own(module, name, span):
            return found
        # A folder of samples named after a framework does not hide it.
        dotted = f"{module.name}.{name}"
        hidden = self.is_framework(dotted) and not (module.file and module.file.error)
        return self.external(dotted, span) if hidden else Node(span)

    def own(self, module: Module, name: str, span: Span) -> Node | None:
        self.load(module)
        value = module.scope.values.get(name) if module.scope else None
        if (module, name) not in self._resolving:
            self._resolving.add((module, name))
            try:
                value = value and imported(value, span)
                if value := value or self._inside(module, name) or self.starred(module, name, span):
                    return narrow(value, self._machine.path)
            finally:
                self._resolving.discard((module, name))
        return self._inside(module, name)

    def _inside(self, module: Module, name: str) -> Module | None:
        return self._at(module.folder, [name], f"{module.name}.{name}") if module.folder else None

    def starred(self, module: Module, name: str, span: Span) -> Node | None:
        """What a name means that may come from a `from x import *`."""
        for source in module.stars:
            if isinstance(source, Module) and (found := self.own(source, name, span)):
                return found
        outside = [source for source in module.stars if isinstance(source, External)]
        # Extractors go by package and short name, so any module of the one package will do.
        packages = {self.package_of(source.name) or source.name for source in outside}
        return self.external(f"{outside[0].name}.{name}", span) if len(packages) == 1 else None

    def find(self, name: str, folder: str, level: int = 0) -> Module | None:
        """The module of the project that an import in `folder` names."""
        return self._find(name, folder, level)

    def _search(self, name: str, folder: str, level: int) -> Module | None:
        parts = name.split(".") if name else []
        if level:
            return self._at(os.path.normpath(os.path.join(folder, *[".."] * (level - 1))), parts, "")
        if not parts or parts[0] in sys.stdlib_module_names:
            return None
        package = self.package_of(name) or next((p for p in self._frameworks if p.startswith(f"{name}.")), "")
        for start in self._folders_above(folder):
            if package and self._pins.project_name(start) in self._frameworks[package]:
                return None  # the project is the framework itself
        for start in self._folders_above(folder):
            if found := self._at(start, parts, name) or self._at(os.path.join(start, "src"), parts, name):
                return found
        # The project may put any folder on `sys.path`.
        endings = tuple(os.path.join(os.sep, *parts) + end for end in (".py", f"{os.sep}__init__.py"))
        matches = [
            file for file in self._index.by_module_name.get(parts[-1], ()) if file.path.endswith(endings)
        ]
        if package or len(matches) != 1:
            return None
        top = os.path.dirname(matches[0].path.removesuffix(f"{os.sep}__init__.py"))
        inside_a_package = len(parts) == 1 and "__init__.py" in self._workspace.listing(top)
        entry = os.path.normpath(os.path.join(top, *[".."] * (len(parts) - 1)))
        if inside_a_package or not self._may_be_on_path(entry, folder):
            return None
        return self.module_of(matches[0], name)

    def _may_be_on_path(self, entry: str, user: str) -> bool:
        """Whether code in `user` can see `entry`. Without a sign of it, that is another project's folder."""
        installed = (entry, os.path.dirname(entry)) if os.path.basename(entry) == "src" else (entry,)
        if any(name in self._workspace.listing(top) for top in installed for name in _BUILD_FILES):
            return True
        return not self._path_editors.isdisjoint((entry, *self._folders_above(user)))

    @cached_property
    def _path_editors(self) -> set[str]:
        return {file.folder for file in self._index.files if file.mentions("sys.path")}

    def _folders_above(self, folder: str) -> Iterator[str]:
        for above in ancestors(folder):
            yield above
            if above == self._top or not above.startswith(self._top):
                break
        # A package is imported from the folder above it.
        if "__init__.py" in self._workspace.listing(above):
            yield os.path.dirname(above)

    def _at(self, folder: str, parts: list[str], name: str) -> Module | None:
        path = os.path.join(folder, *parts)
        if parts and not any(n in self._workspace.listing(folder) for n in (parts[0], f"{parts[0]}.py")):
            return None
        for candidate in (os.path.join(path, "__init__.py"), f"{path}.py")[: 2 if parts else 1]:
            if file := self._workspace.file(candidate):
                return self.module_of(file, name)
        if any(entry.endswith(".py") or inner for entry, inner in self._workspace.listing(path).items()):
            return self._modules.setdefault(path, Module(name, None, path))
        return None

    def data_file(self, path: str, user: Module) -> File | None:
        """A file that code opens. Any folder above the code may be the working directory."""
        for folder in self._folders_above(os.path.dirname(user.span.path)):
            full = os.path.normpath(os.path.join(folder, path))
            if full.startswith(os.path.join(self._top, "")) and (file := self._workspace.file(full)):
                return file
        return None


def _is_main(test: ast.expr) -> bool:
    return (
        isinstance(test, ast.Compare)
        and isinstance(test.left, ast.Name)
        and test.left.id == "__name__"
        and isinstance(test.ops[0], ast.Eq)
    )
