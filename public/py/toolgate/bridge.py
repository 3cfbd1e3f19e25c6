"""Synchronous tool calls over the page's asynchronous answers."""

import json
from collections.abc import Awaitable, Callable
from typing import Any, ClassVar

from pyodide.ffi import can_run_sync, run_sync

type Request = tuple[str, str]


class ToolError(Exception):
    """The call was rejected by a gate, denied by the user, or failed. The message is the feedback."""


class Suspended(BaseException):
    """Unwinds the code at a call whose answer has to be awaited."""


class Bridge:
    """Where the browser can suspend WebAssembly (JSPI), a call simply blocks.

    Elsewhere it unwinds the code, which then runs again from the top on the answers so far, so that
    no tool runs twice.
    """

    current: ClassVar[Bridge]

    def __init__(self, ask: Callable[[str, str], Awaitable[str]]) -> None:
        self.ask = ask
        self.answered: list[tuple[Request, str]] = []
        self.position = 0
        self.pending: Request | None = None
        Bridge.current = self

    def answer(self, request: Request) -> str:
        if can_run_sync():
            return run_sync(self.ask(*request))
        if self.position == len(self.answered):
            # A bare `except` can swallow the suspension, so it is the first request that stands.
            self.pending = self.pending or request
            raise Suspended
        earlier, answer = self.answered[self.position]
        if earlier != request:
            raise RuntimeError(
                "This browser replays the code after each tool call, and the replay made another call. "
                "Keep arguments independent of the clock and of uuid."
            )
        self.position += 1
        return answer

    async def catch_up(self) -> bool:
        """Awaits the call at which the code was unwound, and tells whether there was one."""
        if self.pending is None:
            return False
        self.answered.append((self.pending, await self.ask(*self.pending)))
        self.pending, self.position = None, 0
        return True


def call_tool(name: str, arguments: dict[str, Any] | None = None) -> Any:
    """Calls a tool by its name in the catalog, through the gates."""
    encoded = json.dumps({} if arguments is None else arguments, ensure_ascii=False, allow_nan=False)
    answer = json.loads(Bridge.current.answer((str(name), encoded)))
    if "error" in answer:
        raise ToolError(answer["error"])
    return answer.get("result")
