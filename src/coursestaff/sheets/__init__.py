"""Tables, however a spreadsheet saved them."""
