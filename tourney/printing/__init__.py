"""Everything on paper, and the exports."""
