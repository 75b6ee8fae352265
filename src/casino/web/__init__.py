"""The front end that the site's table calls. The drawing is in docs/assets/js/table/."""
