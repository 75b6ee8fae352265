# A search shows these pages after the lessons.
search:
  boost: 0.15
