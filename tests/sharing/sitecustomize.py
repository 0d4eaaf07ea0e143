"""Python runs this as it starts, in a server that was given `shared_results.environment()`."""

import sys

if "loky" not in " ".join(sys.orig_argv):  # A worker has no cache.
    from shared_results import SharedCache, work

    from dec_demo.hosts.server import routes, workers

    work._cache = SharedCache()
    # Most of these servers stop before they could gain by work done ahead of time.
    routes._warm_soon = workers.start_soon = lambda: None
