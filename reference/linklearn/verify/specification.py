"""The version of `docs/specification.md`."""

SPECIFICATION = 1
"""It rises whenever a seeded result changes. `tests/verify/regenerate.py` sees to that."""
