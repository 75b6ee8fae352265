"""The values lab: value objects, saving, context managers and adapters."""
