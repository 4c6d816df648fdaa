"""Finding and splitting the table in a text file or a workbook, whatever it holds."""
