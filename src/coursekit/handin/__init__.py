"""From the files that one student hands in to their work, however they are named and packed."""
