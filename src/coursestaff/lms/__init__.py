"""One module for each LMS. A module here that defines `LMS` is found by `systems`."""
