"""From one student's source files to a stage's grade."""
