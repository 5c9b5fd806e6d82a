import os

pytest_plugins = ["tests.rigs.haste", "tests.rigs.postgres", "tests.rigs.browser", "tests.rigs.service"]


def pytest_xdist_auto_num_workers():
    """One more than the cores, since tests spend part of their time waiting for servers and browsers."""
    return (os.cpu_count() or 1) + 1
