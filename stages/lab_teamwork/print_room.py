"""A library's print room."""

# TODO Task 4: write the function run_print_room, and the classes that you choose
# TODO Task 5: printing
