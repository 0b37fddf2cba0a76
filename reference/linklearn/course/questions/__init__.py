"""The questions of each report that a student answers for inputs of their own."""
