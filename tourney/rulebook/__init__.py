"""The rules for people to consult: rule books, the rules in force, and rulings on request."""
