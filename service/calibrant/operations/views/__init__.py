"""What the dashboard shows. Each view copies under the calibration's lock and computes outside."""
