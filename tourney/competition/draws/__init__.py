"""Drawing stages, moving entries through them, and correcting results."""
