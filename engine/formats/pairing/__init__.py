"""Pairing one Swiss round."""
