"""Schema Grammar (Burger 2015, chapter 3)."""
