"""What a pad shows and offers, as pure functions of a match. The server and the tablet both run them."""
