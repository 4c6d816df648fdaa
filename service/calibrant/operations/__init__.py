"""The use cases behind the API and the dashboard."""
