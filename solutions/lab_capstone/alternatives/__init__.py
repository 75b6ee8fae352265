"""Other good designs for this lab. comparison.md, one folder up, weighs them."""
