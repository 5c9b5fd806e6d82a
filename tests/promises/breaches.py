"""What a newer outline takes away from an older one. The names of shapes are no part of the promise."""

_MOST_NESTED = 8


def breaches(old, new):
    found = []
    for section in (name for name in old if not name.startswith("#")):
        if section in new:
            before, after = _flat(old, section), _flat(new, section)
            found += [f"{section}: {path} {what}" for path, what in _compared(before, after)]
        else:
            found.append(f"{section} is gone")
    return found


def _compared(before, after):
    for path, (kinds, _required) in before.items():
        if path not in after:
            yield path, "is gone"
        elif lost := kinds - after[path][0]:
            yield path, f"is no longer {' or '.join(sorted(lost))}"
        elif _is_answer(path) and (gained := _types(after[path][0] - kinds)):
            yield path, f"may now be {' or '.join(sorted(gained))}"
    for path, (_kinds, required) in after.items():
        parent = path.rpartition(".")[0]
        was_required = path in before and before[path][1]
        if required and not was_required and not _is_answer(path) and (not parent or parent in before):
            yield path, "is now required"


def _is_answer(path):
    return path.startswith("answer") or path.rpartition(".")[2] == "returns"


def _types(kinds):
    """An answer may gain a value in a list of them, or a default, but not another type."""
    return {kind for kind in kinds if kind[0] not in "\"'="}


def _flat(outline, section, prefix="", depth=0):
    """The kinds of each part and whether it is required, with every shape written out in place."""
    flat = {}
    for key, kinds in outline[section].items():
        path, shapes = prefix + key.rstrip("!"), [kind for kind in kinds if kind.startswith("#")]
        flat[path] = ({"object" if kind in shapes else kind for kind in kinds}, key.endswith("!"))
        for shape in shapes if depth < _MOST_NESTED else ():
            tagged = path + _tag(outline[shape])
            flat.setdefault(tagged, ({"object"}, False))
            flat |= _flat(outline, shape, f"{tagged}.", depth + 1)
    return flat


def _tag(shape):
    tags = shape.get("type!", ())
    return f"<{tags[0]}>" if len(tags) == 1 and tags[0].startswith('"') else ""
