"""pytest's entry point."""

from coursekit.run.plugin import pytest_addoption, pytest_configure

__all__ = ["pytest_addoption", "pytest_configure"]
