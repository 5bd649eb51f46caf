"""The service: command line, store, live state, pages and files."""
