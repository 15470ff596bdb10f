"""Reads a YAML file into a pydantic model, or says in one message what is wrong with it."""

from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from wayword_core.errors import InputError

_Model = TypeVar("_Model", bound=BaseModel)


class _TextLoader(yaml.SafeLoader):
    """Leaves scalars as text for pydantic to convert, so that `no` and `101` can name places."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [entry for entry in resolvers if entry[0].endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:  # noqa: ANN401
        mapping = super().compose_mapping_node(anchor)
        seen = set()
        for key, _ in mapping.value:
            if not isinstance(key, yaml.ScalarNode) or key.tag.endswith(":merge"):
                continue
            if key.value in seen:
                problem = f"{key.value!r} appears twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(key.value)
            key.tag = self.DEFAULT_SCALAR_TAG
        return mapping


def read_yaml(path: Path, model: type[_Model]) -> _Model:
    """Raises InputError, naming the file, the key or line, and the cause."""
    try:
        content = path.read_bytes()
        return model.model_validate(yaml.load(content, _TextLoader))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        pasted = "; the file has non-breaking spaces" * ("\u00a0".encode() in content)
        raise InputError(f"{path}: {line}{error.problem}{pasted}") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path}: this is not YAML in UTF-8 or UTF-16") from error
    except ValidationError as error:
        # A misspelt key also leaves a required one missing; the misspelling is the cause.
        first = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise InputError(f"{path}: {_described(first)}") from error


def _described(fault: ErrorDetails) -> str:
    steps = [f"item {step + 1}" if isinstance(step, int) else step for step in fault["loc"]]
    cause = fault["msg"].removeprefix("Value error, ")
    if fault["type"] == "extra_forbidden":
        cause = "unknown key" + " (a decimal comma? write 0.5, not 0,5)" * steps[-1].isdigit()
    elif fault["type"] in ("model_type", "dict_type"):
        cause = "expected lines of the form 'key: value'"
    elif isinstance(fault["input"], str):
        cause += f" (found {fault['input']!r})"
    return ": ".join([*steps, cause])
