"""Who competes: entries, their players, registration and import."""
