"""The rules behind the routes and the pages."""
