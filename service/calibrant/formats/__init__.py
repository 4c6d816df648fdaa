"""Item and response files, in and out."""
