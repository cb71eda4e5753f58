/** The process of one benchmark. */
// An exit, unlike death by a signal, ends the servers that it started and removes their folders.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

const { default: measure } = await import(`../${process.argv[2]}.mjs`);
process.send(await measure(), () => process.exit());
