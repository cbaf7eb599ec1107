"""Networks, update rules and the one training loop. Arrays in, arrays out."""
