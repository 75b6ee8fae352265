"""The workbench's Run button and Python prompt.

A worker on a static site cannot wait for the keyboard. So `input()` halts the program, and when
the student has answered, everything is run again from the start: with the same random numbers,
with the answers so far, and without showing what has been shown already.
"""
