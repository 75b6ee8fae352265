"""Question generators, whose answers come from running code: for practice, exams and lectures."""
