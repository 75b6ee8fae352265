"""One dot of colour on a screen."""

# TODO Task 5: write the class Pixel
