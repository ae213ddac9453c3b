"""CSV files and workbooks, read as people save them."""

from rules.spreadsheets.delimited import as_csv
from rules.spreadsheets.files import SpreadsheetError
from rules.spreadsheets.reader import Table, read

__all__ = ["SpreadsheetError", "Table", "as_csv", "read"]
