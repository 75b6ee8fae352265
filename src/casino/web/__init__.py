"""The front end that the site's table calls. The drawing is in docs/assets/js/table/."""

from casino.web.api import act, classic_problems, locate, sit, warm_up

__all__ = ["act", "classic_problems", "locate", "sit", "warm_up"]
