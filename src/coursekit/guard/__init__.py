"""What keeps a student's accident inside one test."""
