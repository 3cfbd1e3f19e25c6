"""Takes the answer from code that has run."""

import ast
import json
from typing import Any

from .findings import Finding

NAMES = ("_result", "result")

type Result = dict[str, str]


def capture(
    tree: ast.Module, scope: dict[str, Any], has_printed: bool, limit: int
) -> tuple[Result | None, list[Finding]]:
    name = next((name for name in NAMES if scope.get(name) is not None), None)
    if name is None:
        return None, [why_missing(tree, scope, has_printed)]

    value = scope[name]
    kind = type(value).__name__
    try:
        form, text = as_text(value)
    except Exception as error:
        return None, [Finding("result-unreadable", f"`{name}` is of type {kind}, which gave no text: {error!r}")]
    if not text.strip():
        return None, [Finding("result-none", f"`{name}` is empty.")]

    findings = []
    if not isinstance(value, str | dict):
        findings.append(Finding("result-type", f"`{name}` is of type {kind}, not str or dict, and was made text."))
    if len(text) > limit:
        findings.append(Finding("result-clipped", f"Only the first {limit:,} of {len(text):,} characters were kept."))
    return {"format": form, "text": text[:limit]}, findings


def as_text(value: object) -> tuple[str, str]:
    if isinstance(value, dict | list | tuple):
        try:
            return "json", json.dumps(value, indent=2, ensure_ascii=False, default=str)
        except (TypeError, ValueError):
            pass  # Keys that JSON lacks, or a cycle: Python's own notation has both.
    return "text", str(value)


def why_missing(tree: ast.Module, scope: dict[str, Any], has_printed: bool) -> Finding:
    if line := local_assignment(tree):
        return Finding("result-local", "`_result` is set inside a function, where it is a local variable.", line)
    if name := next((name for name in NAMES if name in scope), None):
        return Finding("result-none", f"`{name}` is None.")
    if lines := assignments(tree):
        return Finding("result-missing", "The line that sets `_result` was never reached.", lines[0])
    if has_printed:
        return Finding("result-printed", "The code printed its answer and did not set `_result`.")
    return Finding("result-missing", "The code ran, but did not set `_result`.")


def assignments(root: ast.AST) -> list[int]:
    names = (node for node in ast.walk(root) if isinstance(node, ast.Name))
    return [name.lineno for name in names if name.id == "_result" and isinstance(name.ctx, ast.Store)]


def local_assignment(tree: ast.Module) -> int | None:
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef) and (lines := assignments(function)):
            if not any(isinstance(node, ast.Global) and "_result" in node.names for node in ast.walk(function)):
                return lines[0]
    return None
