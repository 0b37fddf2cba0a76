"""What every algorithm stands on: bit strings, schemata, the generator, the run, results."""
