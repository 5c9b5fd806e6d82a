"""Who is asking, what they may do, and the history of what they did."""
