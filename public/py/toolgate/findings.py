"""What a stage has to say. The codes are those of lib/events/modes/code-vocabulary.ts."""

from dataclasses import dataclass

FILENAME = "<code>"
MESSAGE_LENGTH = 4000


@dataclass(frozen=True)
class Finding:
    code: str
    message: str
    line: int | None = None
    imported: str | None = None
    """The dotted path of an import that does not exist."""

    def as_json(self) -> dict[str, object]:
        fields = vars(self) | {"message": self.message[:MESSAGE_LENGTH]}
        return {key: value for key, value in fields.items() if value is not None}


def unknown_import(path: str, line: int | None) -> Finding:
    return Finding("unknown-import", f"There is no {path}.", line, path[:1000])
