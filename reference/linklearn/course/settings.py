"""The settings file of a teacher's own assignment."""

import tomllib
from pathlib import Path
from typing import Literal

import msgspec


class Settings(msgspec.Struct, forbid_unknown_fields=True):
    version: Literal[1]
    name: str
    title: str
    functions: tuple[str, ...]
    given_files: tuple[str, ...] = ()


def read_settings(path: Path) -> Settings:
    try:
        return msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), Settings)
    except (ValueError, msgspec.ValidationError) as error:
        raise ValueError(f"{path} cannot be read: {error}") from None
