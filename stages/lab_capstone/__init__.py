"""The capstone lab: Crazy Eights."""
