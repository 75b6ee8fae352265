"""The debugging lab: six bug reports about a cafe."""
