"""What a graded folder keeps: people, their work and its results."""
