from tests.support.sites import lookups, site  # noqa: F401
