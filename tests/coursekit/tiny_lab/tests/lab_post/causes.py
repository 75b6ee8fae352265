from coursekit.testing.causes import cause
from stages.lab_post.post import price


@cause("a_zeppelin_*")
def one_price():
    """Your `price` gives a zeppelin the price of a letter. It should give 9."""
    return price("zeppelin") == 2


@cause("a_letter_*")
def free_letters():
    """Your `price` makes a letter free. It should give 2."""
    return price("letter") == 0
