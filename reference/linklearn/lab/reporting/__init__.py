"""Turning finished runs into statistics, tables and plots."""
