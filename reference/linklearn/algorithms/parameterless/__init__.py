"""Optimisers with nothing to tune."""
