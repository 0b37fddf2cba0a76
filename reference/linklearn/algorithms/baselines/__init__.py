"""Hill climbing and genetic algorithms: what linkage learning is measured against."""
