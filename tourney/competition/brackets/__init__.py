"""A draw as people see it: the bracket, its rounds and its picture."""
