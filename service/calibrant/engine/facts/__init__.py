"""What can happen in a calibration. Applying a fact decides nothing and fits nothing.

The store keeps the rarer facts as JSON under their class and field names, so renaming either
takes a migration.
"""
