// Loaded into the server under soak, so that what is measured is what it keeps and not what it has yet to collect.
if (require('node:worker_threads').isMainThread) process.on('SIGUSR2', () => globalThis.gc());
