"""The design of this game.

## The objects

## What I reused

## A design that I rejected

## The two changes

"""

# TODO Task 8: write your note above, inside the quotes. Keep the four headings.
