"""What stands between an algorithm and the fitness: small parts, each of which asks the next."""
