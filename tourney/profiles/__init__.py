"""Players' own records, and the ladders that rate them."""
