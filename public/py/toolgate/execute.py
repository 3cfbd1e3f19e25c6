"""Runs code once, and says why it failed."""

import ast
import io
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from .bridge import Bridge, ToolError
from .findings import FILENAME, Finding, unknown_import
from .tools import Server


class Output:
    """Passes printed text on as it comes, so that it outlives a worker that has to be stopped."""

    def __init__(self, send: Callable[[str, str], None], limit: int) -> None:
        self.send = send
        self.limit = limit
        self.sent = 0
        self.written = 0
        self.has_printed = False

    def write(self, stream: str, text: str) -> None:
        # Code that has been unwound prints all this again when it is replayed.
        if Bridge.current.pending:
            return
        self.has_printed |= stream == "stdout" and text.strip() != ""
        fresh = text[max(0, self.sent - self.written) :][: self.limit - self.sent]
        self.written += len(text)
        if fresh:
            self.sent += len(fresh)
            self.send(stream, fresh)


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, name: str, output: Output) -> None:
        self.name = name
        self.output = output

    def write(self, text: str) -> int:
        self.output.write(self.name, text)
        return len(text)


def execute(tree: ast.Module, scope: dict[str, Any], output: Output) -> Finding | None:
    output.written = 0
    with redirect_stdout(Stream("stdout", output)), redirect_stderr(Stream("stderr", output)):
        try:
            exec(compile(tree, FILENAME, "exec"), scope)
        except BaseException as error:
            if not (isinstance(error, SystemExit) and not error.code):
                return diagnose(error, output)
    return None


def diagnose(error: BaseException, output: Output) -> Finding:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == FILENAME]
    line = frames[-1].lineno if frames else None
    summary = "".join(traceback.format_exception_only(error))
    trace = "".join(traceback.StackSummary.from_list(frames).format())
    output.write("stderr", f"Traceback (most recent call last):\n{trace}{summary}")

    if isinstance(error, ToolError):
        return Finding("tool-error", str(error), line)
    if path := invented_path(error):
        return unknown_import(path, line)
    return Finding("exception", summary.strip(), line)


def invented_path(error: BaseException) -> str | None:
    """An invented tool that validation could not see: one asked of importlib, or as an attribute."""
    if isinstance(error, AttributeError) and isinstance(error.obj, Server):
        return f"{error.obj.__name__}.{error.name}"
    if isinstance(error, ImportError) and error.name and error.name.split(".")[0] == "servers":
        return ".".join(filter(None, [error.name, error.name_from]))
    return None
