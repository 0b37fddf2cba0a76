"""Gene-pool optimal mixing (Burger 2015, section 2.2)."""
