/** What benchmarks use of the server, and of the support for its end-to-end tests. */
export { TIMING } from '../../engine/limits.ts';
export { startBroker } from '../../e2e/support/brokers.ts';
export { startPostgres } from '../../e2e/support/postgres.ts';
export { launchServer, phaseline, temporaryFolder } from '../../e2e/support/server.ts';
export { startValkey } from '../../e2e/support/valkey.ts';
export { systemClock } from '../../server/clock.ts';
export { openCluster } from '../../server/cluster/open.ts';
export { batchTarget, phaseTarget } from '../../server/host/targets.ts';
export { verifyChains } from '../../server/records/verify.ts';
export { Site } from '../../server/site.ts';
export { linkHash } from '../../server/store/chain.ts';
export { openStore } from '../../server/store/open.ts';
export { openSqliteStore } from '../../server/store/sqlite.ts';
