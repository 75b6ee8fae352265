"""The full-screen front end. It draws what the Controller reports, and reads keys and clicks."""
