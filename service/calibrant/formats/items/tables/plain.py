"""`item_id,a,b,c` and `item_id,model,a,b1,b2`: spreadsheets, catsim, jsCAT and our own."""

from calibrant.formats.items.table_layout import TableLayout

# In a table that has no location, steps under these names are the thresholds themselves.
STEPS = "step|thresh|threshold|boundary|delta"

LAYOUT = TableLayout(
    lambda headings, titles: True, numbers={"upper": "(items)?d"}, series={"b": f"b|{STEPS}"}
)
