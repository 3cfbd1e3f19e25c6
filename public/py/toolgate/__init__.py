"""What the modules under ./servers are made of."""

from .bridge import ToolError, call_tool
from .tools import expose, tool

__all__ = ["ToolError", "call_tool", "expose", "tool"]
