"""What an import or an export has to say."""

from dataclasses import dataclass

_MOST_NAMED = 5


@dataclass(frozen=True)
class Report:
    ids: dict[str, str]
    """The entity of each prim, by the prim's path. An instance of a PointInstancer is `PATH[NUMBER]`."""
    notes: list[str]
    """What was left out or approximated: one sentence for each cause, after the prims or entities that it is about."""


class UnusableError(Exception):
    """One prim's content cannot be imported. The message is a note."""


class Notes:
    def __init__(self) -> None:
        self._subjects: dict[str, dict[str, None]] = {}

    def add(self, subject: object, cause: str) -> None:
        """The subject is a prim, or text."""
        name = subject.GetPath() if hasattr(subject, "GetPath") else subject
        self._subjects.setdefault(cause, {})[str(name)] = None

    def sentences(self) -> list[str]:
        def listed(names: list[str]) -> str:
            more = len(names) - _MOST_NAMED
            return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")

        return [f"{listed(list(names))}: {cause}" for cause, names in self._subjects.items()]
