"""Checks a JSON object against a msgspec struct, and puts what is wrong into plain words."""

import re
import reprlib
from types import NoneType
from typing import Any, TypeVar, get_args, get_origin

import msgspec

from linklearn.core.parameters import unknown

S = TypeVar("S", bound=msgspec.Struct)

_WORDS = {
    int: "a whole number",
    float: "a number",
    str: "text",
    bool: "true or false",
    dict: "an object",
    NoneType: "null",
}


def checked(given: dict[str, Any], kind: type[S]) -> S:
    """The object as a `kind`, or an error that names the field and what it may hold."""
    try:
        return msgspec.convert(given, kind)
    except msgspec.ValidationError as error:
        cause = str(error)
    types = {each.encode_name: each.type for each in msgspec.structs.fields(kind)}
    if cause.startswith("Object contains unknown field"):
        raise ValueError(unknown("field", next(key for key in given if key not in types), types))
    name = re.findall(r"(\w+)`", cause)[-1]  # msgspec ends with `name` or `$.name`
    if name not in given:
        raise ValueError(f'"{name}" is missing')
    choices = " or ".join(_in_words(types[name]))
    raise ValueError(f'"{name}" must be {choices}, got {reprlib.repr(given[name])}')


def _in_words(annotation: Any) -> list[str]:
    """What a type allows. The text in a `Literal` or an `Annotated` stands for itself."""
    if isinstance(annotation, str):
        return [annotation]
    if words := _WORDS.get(get_origin(annotation) or annotation):
        return [words]
    return [words for part in get_args(annotation) for words in _in_words(part)]
