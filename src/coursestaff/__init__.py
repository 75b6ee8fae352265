"""The staff's commands: authoring, releasing and grading. No release holds this package."""
