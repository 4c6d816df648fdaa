"""The wire models, shared by the API and the client."""
