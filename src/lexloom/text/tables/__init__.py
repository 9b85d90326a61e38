"""Documents from the rows of CSV, JSON and spreadsheets."""
