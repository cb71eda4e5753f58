import { startSharedPostgres } from '../e2e/support/postgres.ts';

/** One server for the run, on which each test makes a database of its own. */
export async function setup() {
  const postgres = await startSharedPostgres();
  process.env.TEST_POSTGRES_URL = postgres.url;
  return () => postgres.stop();
}
