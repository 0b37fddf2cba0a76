"""Estimation-of-distribution algorithms (Hammond 2007, chapter 2)."""
