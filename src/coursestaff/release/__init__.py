"""`course release` and `course init`: copies of the course for students."""
