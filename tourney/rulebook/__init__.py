"""The rules for people to consult: rulings from the command line."""
