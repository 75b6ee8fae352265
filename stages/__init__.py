"""Your work, one package a stage."""
