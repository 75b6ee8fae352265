"""The front end that the site's table calls. The drawing is in docs/assets/js/table/."""

from casino.web.api import act, has_reference, sit

__all__ = ["act", "has_reference", "sit"]
