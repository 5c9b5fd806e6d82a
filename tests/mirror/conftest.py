from tests.mirror.rig import laptop  # noqa: F401
