"""Turns the stubs under ./servers into functions that call tools."""

import functools
import importlib
import inspect
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from .bridge import call_tool

type Function = Callable[..., Any]


def tool(name: str, renamed: dict[str, str] | None = None) -> Callable[[Function], Function]:
    """The stub's signature only documents: wrong arguments must reach the gate, which explains them."""
    schema_names = renamed or {}

    def bind(stub: Function) -> Function:
        @functools.wraps(stub)
        def call(*values: Any, **named: Any) -> Any:
            positional = inspect.signature(stub).bind_partial(*values).arguments
            if twice := positional.keys() & named.keys():
                raise TypeError(f"{stub.__name__}() got multiple values for argument {min(twice)!r}")
            given = (positional | named).items()
            return call_tool(name, {schema_names.get(key, key): value for key, value in given if value is not ...})

        # Code that takes the import for the module writes `name.name(...)`.
        vars(call)[stub.__name__] = call
        return call

    return bind


class Server(ModuleType):
    """A package whose attributes are its tools' functions, each loaded on first use."""

    def __getattr__(self, name: str) -> Function:
        if name not in self.__all__:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}", name=name, obj=self)
        return getattr(importlib.import_module(f"{self.__name__}.{name}"), name)

    def __setattr__(self, name: str, value: object) -> None:
        # Importing a submodule binds it here, where it would hide the function of the same name.
        super().__setattr__(name, getattr(value, name, value) if isinstance(value, ModuleType) else value)

    def __dir__(self) -> list[str]:
        return list(self.__all__)


def expose(package: str) -> None:
    module = sys.modules[package]
    module.__class__ = Server
    del module.expose
