"""Compositional algorithms (Hammond 2007, chapter 2)."""
