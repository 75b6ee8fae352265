"""What a course and a student's folder are made of, as read from their files."""
