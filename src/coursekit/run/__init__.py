"""Running suites in a process of their own, so that no accident takes the caller down."""
