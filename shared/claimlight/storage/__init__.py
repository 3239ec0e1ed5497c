"""The database: its tables, and a module for each kind of thing stored in them."""
