"""For suites that grade the tests which a student writes."""
