"""Assignments: how they are handed out, checked and marked."""
