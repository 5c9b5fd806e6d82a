"""Languages, money, spreadsheets and refusals."""
