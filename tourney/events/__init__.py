"""Events, their tables, and their competitions with the stages planned for each."""
