const LOOK_EVERY_MS = 100;

// Read on loading, while the parent is surely still there.
const parent = process.ppid;

/** Resolves on Ctrl-C or SIGTERM, also when the signal went to the npm that started this process. */
export function askedToStop(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve());

    // npm passes a signal to the shell that runs its script, and some shells die without passing it on.
    if (process.env.npm_lifecycle_event) {
      setInterval(() => process.ppid !== parent && resolve(), LOOK_EVERY_MS).unref();
    }
  });
}
