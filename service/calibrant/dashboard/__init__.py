"""The dashboard: static pages that call the JSON API."""
