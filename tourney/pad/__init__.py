"""The umpire's pad. The server works out every word and every choice, and the page only shows them."""
