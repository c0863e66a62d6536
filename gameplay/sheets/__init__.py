"""Rows in and out of CSV files and workbooks. Nothing here knows what the rows are about."""
