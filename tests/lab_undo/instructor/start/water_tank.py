"""A water tank, and a gauge that shows how full it is."""

# TODO Task 3: write the classes Tank and Gauge
