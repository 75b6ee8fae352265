"""The class diagram of a student's code, which is read and never run."""
