"""From evaluated results to figures, tables and the page."""
