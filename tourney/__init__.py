"""The tournament service. Everything in this package is private; see `engine` for the library."""
