"""What "the same result" means: fields may be added, and words may improve."""

FREE_TO_CHANGE = {"message", "where", "frames", "output", "notes", "flags", "rounds_per_second"}
FREE_TO_CHANGE |= {"praise", "findings", "cause", "function", "other_places"}  # Only advice.


def assert_kept(before, now, place="the result"):
    """Require every earlier field, with its value. Of wording, only the type must stay."""
    if isinstance(before, dict):
        for key, value in before.items():
            assert key in now, f"{place} has lost {key!r}"
            if key not in FREE_TO_CHANGE:
                assert_kept(value, now[key], f"{place}[{key!r}]")
            elif isinstance(value, str | list):
                assert type(now[key]) is type(value), f"{place}[{key!r}] has another type"
    elif isinstance(before, list):
        assert len(now) == len(before), f"{place} had {len(before)} items, and has {len(now)}"
        for number, pair in enumerate(zip(before, now, strict=True)):
            assert_kept(*pair, f"{place}[{number}]")
    else:
        assert now == before, f"{place} was {before!r}, and is {now!r}"


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
