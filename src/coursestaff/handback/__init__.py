"""What grading hands back: grades, feedback, the class report and a filled gradebook."""
