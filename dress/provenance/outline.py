"""What of a source file can decide a result: no comment, layout, message or unused definition."""

import ast
from collections.abc import Collection, Iterable
from typing import Any

_LOGGERS = {"log", "logger", "logging", "warnings"}
_LEVELS = {"debug", "info", "warn", "warning", "error", "exception", "critical"}
# With these, code reaches definitions that it does not name.
_REFLECTION = {"globals", "vars", "eval", "exec", "modules", "__subclasses__", "__init_subclass__"}


def essential(source: bytes, root: str | None, skipped: Collection[str] = ()) -> ast.Module:
    """With a `root`, only that definition less its `skipped` methods, and all that it names."""
    tree = _WithoutMessages().visit(ast.parse(source))
    if root and _REFLECTION.isdisjoint(_mentioned([tree], attributes=True)):
        _prune(tree, root, skipped)
    return tree


def outline(node: Any) -> Any:
    """Like ast.dump, but without docstrings or the empty fields that each Python version adds."""
    if isinstance(node, list):
        return [outline(item) for item in node if not _is_docstring(item)]
    if not isinstance(node, ast.AST):
        return repr(node)
    fields = {name: outline(value) for name, value in ast.iter_fields(node) if value is not None}
    return [type(node).__name__, {name: value for name, value in fields.items() if value != []}]


def _is_docstring(node: Any) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


class _WithoutMessages(ast.NodeTransformer):
    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        if isinstance(node.exc, ast.Call):
            node.exc.args = [each for each in node.exc.args if not _is_text(each)]
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node.func:
            case ast.Attribute(ast.Name(name), level) if name in _LOGGERS and level in _LEVELS:
                # A call that fills in a message still runs, and might draw a random number.
                parts = (part for each in node.args for part in ast.walk(each))
                node.args = [part for part in parts if isinstance(part, ast.Call | ast.NamedExpr)]
                return node
        return self.generic_visit(node)


def _is_text(node: ast.AST) -> bool:
    match node:
        case ast.JoinedStr() | ast.Constant(str()):
            return True
        case ast.BinOp(left, _, right) | ast.IfExp(_, left, right):
            return _is_text(left) or _is_text(right)
        case ast.Call(ast.Attribute(text, "format")):
            return _is_text(text)
    return False


def _prune(tree: ast.Module, root: str, skipped: Collection[str]) -> None:
    everything = _mentioned([tree])
    called_on_self = {
        node.attr
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("self", "cls", root)
    }
    dropped = set(skipped) - called_on_self
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and node.name == root:
            node.body = [each for each in node.body if getattr(each, "name", "") not in dropped]

    # A decorator may enter its function in a table, so only plain definitions can go.
    unused = [
        node
        for node in tree.body
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.decorator_list
    ]
    used = {root, *_mentioned(node for node in tree.body if node not in unused)}
    while reached := [node for node in unused if node.name in used]:
        used |= _mentioned(reached)
        unused = [node for node in unused if node not in reached]

    # An import that nothing names is there for its effect, and stays.
    needless = everything - used
    for node in tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            node.names = [
                alias
                for alias in node.names
                if (alias.asname or alias.name.partition(".")[0]) not in needless
            ]
    tree.body = [node for node in tree.body if node not in unused and getattr(node, "names", True)]


def _mentioned(nodes: Iterable[ast.AST], attributes: bool = False) -> set[str]:
    found = set()
    for node in (inner for outer in nodes for inner in ast.walk(outer)):
        if isinstance(node, ast.Name):
            found.add(node.id)
        elif attributes and isinstance(node, ast.Attribute | ast.FunctionDef):
            name = node.attr if isinstance(node, ast.Attribute) else node.name
            # Networks have eval() and modules() too.
            if name.startswith("__") or ast.unparse(node) == "sys.modules":
                found.add(name)
    return found
