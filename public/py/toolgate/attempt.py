"""One attempt: validate, execute, capture."""

import importlib
import json
import linecache
import random
from collections.abc import Awaitable, Callable
from typing import Any

from .bridge import Bridge
from .capture import Result, capture
from .execute import Output, execute
from .findings import FILENAME, Finding
from .validate import validate

MOST_FINDINGS = 20


async def attempt(
    code: str,
    output_limit: int,
    result_limit: int,
    write: Callable[[str, str], None],
    ask: Callable[[str, str], Awaitable[str]],
) -> str:
    """Gives the report, as JSON."""
    tree, findings = validate(code)
    findings = findings[:MOST_FINDINGS]
    if tree is None:
        return report(findings)

    importlib.invalidate_caches()
    linecache.cache[FILENAME] = (len(code), None, code.splitlines(keepends=True), FILENAME)
    bridge, output = Bridge(ask), Output(write, output_limit)
    chance = random.getstate()
    while True:
        random.setstate(chance)
        scope: dict[str, Any] = {"__name__": "__main__"}
        failure = execute(tree, scope, output)
        if not await bridge.catch_up():
            break

    if output.written > output_limit:
        findings.append(Finding("output-clipped", f"Only the first {output_limit:,} printed characters were kept."))
    if failure:
        return report([*findings, failure])
    result, remarks = capture(tree, scope, output.has_printed, result_limit)
    return report(findings + remarks, result)


def report(findings: list[Finding], result: Result | None = None) -> str:
    return json.dumps({"findings": [each.as_json() for each in findings]} | ({"result": result} if result else {}))
