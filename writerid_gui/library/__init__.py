"""The SQLite file, its migrations and its audit trail."""
