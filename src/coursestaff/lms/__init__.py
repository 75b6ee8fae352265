"""One module for each LMS. `systems` lists them."""
