"""The front end that the site's table calls. The drawing is in docs/assets/js/table/."""

from casino.web.api import act, lacking, locate, sit, warm_up

__all__ = ["act", "lacking", "locate", "sit", "warm_up"]
