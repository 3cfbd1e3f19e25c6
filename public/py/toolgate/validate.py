"""Reads code before it runs. This is advice to the model: what confines the code is the worker's policy."""

import ast
import re
import warnings
from collections.abc import Iterator
from pathlib import Path

from .findings import FILENAME, Finding, unknown_import

BLOCKED_MODULES = frozenset(
    "_pyodide aiohttp ctypes ftplib http httpx js micropip multiprocessing pyodide pyodide_js requests "
    "smtplib socket ssl subprocess threading urllib.request urllib3 webbrowser".split()
)
BLOCKED_CALLS = frozenset({"eval", "exec", "__import__", "input", "os.system", "os.popen", "os.fork"})
LOOKS_LIKE_CODE = re.compile(
    r"^\s*(?:import \w|from [\w.]+ import |(?:def|class) \w+[(:]|for \w+ in |while .*:|[\w.]+(?:\(| ?= ?\S))", re.M
)


def validate(code: str) -> tuple[ast.Module | None, list[Finding]]:
    """Gives the code's tree if it may run, and every error and warning."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            tree = ast.parse(code, FILENAME)
            # Some errors, such as a stray `return`, are found only by the compiler.
            compile(tree, FILENAME, "exec")
        except SyntaxError as error:
            return None, [syntax_error(error) if LOOKS_LIKE_CODE.search(code) else prose()]
    if all(is_idle(statement) for statement in tree.body):
        return None, [prose()]

    errors = [error for node in reachable(tree) for error in import_errors(node)]
    errors += [error for node in ast.walk(tree) for error in blocked(node)]
    unusual = [Finding("unusual-code", f"{each.category.__name__}: {each.message}", each.lineno) for each in caught]
    unusual += [warning for node in ast.walk(tree) for warning in oddities(node)]
    return (None if errors else tree), list(dict.fromkeys(errors + unusual))


def prose() -> Finding:
    return Finding("prose", "The reply holds no Python code.")


def syntax_error(error: SyntaxError) -> Finding:
    quoted = f"\n    {error.text.strip()}" if error.text else ""
    return Finding("syntax-error", f"{type(error).__name__}: {error.msg}{quoted}", error.lineno)


def is_idle(statement: ast.stmt) -> bool:
    """Words that happen to parse, such as `Sure` or `Answer: yes`."""
    if isinstance(statement, ast.AnnAssign):
        return statement.value is None
    return isinstance(statement, ast.Expr) and not any(isinstance(node, ast.Call) for node in ast.walk(statement))


def imported_paths(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module:
        return [f"{node.module}.{alias.name}".removesuffix(".*") for alias in node.names]
    return []


def blocked(node: ast.AST) -> Iterator[Finding]:
    for path in imported_paths(node):
        for module in BLOCKED_MODULES:
            if f"{path}.".startswith(f"{module}."):
                yield Finding("blocked-import", f"The module {module} is blocked.", node.lineno)
    if isinstance(node, ast.Call) and (name := ast.unparse(node.func)) in BLOCKED_CALLS:
        yield Finding("blocked-call", f"The function {name}() is blocked.", node.lineno)


def reachable(node: ast.AST) -> Iterator[ast.AST]:
    """Every node but those under a `try`, where code may well probe for a module."""
    yield node
    if not isinstance(node, ast.Try):
        for child in ast.iter_child_nodes(node):
            yield from reachable(child)


def import_errors(node: ast.AST) -> Iterator[Finding]:
    """Catches an invented tool before any other has run."""
    for path in imported_paths(node):
        root, *parts = path.split(".")
        if root == "servers" and not exists(parts):
            yield unknown_import(path, node.lineno)


def exists(parts: list[str]) -> bool:
    if len(parts) < 2 or parts[1] == "__all__":
        return Path("servers", *parts[:1]).is_dir()
    server, module, *members = parts
    return Path("servers", server, f"{module}.py").is_file() and members in ([], [module])


def oddities(node: ast.AST) -> Iterator[Finding]:
    if isinstance(node, ast.ExceptHandler) and node.type is None:
        yield Finding("unusual-code", "A bare `except` also hides the feedback of a rejected call.", node.lineno)
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        yield Finding("unusual-code", "`import *` keeps the names from being checked before the run.", node.lineno)
    if isinstance(node, ast.While) and isinstance(node.test, ast.Constant) and node.test.value:
        if not any(isinstance(inner, ast.Break | ast.Return | ast.Raise) for inner in ast.walk(node)):
            yield Finding("unusual-code", "This loop has no way out.", node.lineno)
