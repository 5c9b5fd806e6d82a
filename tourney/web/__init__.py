"""What every page and API route shares: guards, forms, rendering, errors and headers."""
