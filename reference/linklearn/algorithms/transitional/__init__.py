"""Population-based sampling and the Transitional Evolutionary Algorithm (Hammond 2007).

Read in this order: `maintenance` and `pbs`, which have no modules; then `structures`, `pool`,
`transmutation` and `tea`, which follow chapter 4. `tea_plus` is not in the thesis.
"""
