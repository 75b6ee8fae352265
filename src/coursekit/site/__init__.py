"""`course site`: the pages, and what runs the course in a browser."""
