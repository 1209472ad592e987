"""The event list as a spreadsheet: in from a workbook, CSV or TSV, and out again."""
