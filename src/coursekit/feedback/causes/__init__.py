"""Recognises why a case failed. A cause is named only when the evidence shows it."""
