pytest_plugins = ["tests.rigs.postgres", "tests.rigs.browser", "tests.rigs.service"]
