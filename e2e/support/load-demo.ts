import { launchServer } from './server.ts';

/** Loading the demo takes as long as the rest of a start, so it is done once, and the tests get copies. */
export default async function loadDemo(): Promise<void> {
  const server = await launchServer().running;
  await server.stop();
  process.env.E2E_DEMO_DATA = server.data;
}
