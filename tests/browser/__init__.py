"""A package, so that Playwright and its event loop are closed before other tests need one."""
