"""The front end that plays line by line, for pipes and screen readers."""
