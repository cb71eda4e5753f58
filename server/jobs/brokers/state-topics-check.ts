import { once } from 'node:events';
import { connect } from 'node:net';
import type { Settings } from '../../settings.ts';

const NATS_PORT = 4222;
/** About as long as the store takes to open, which happens meanwhile. */
const PATIENCE_MS = 300;

/** A NATS server says what it can do before it is asked. One that is down or silent is given the benefit of the doubt. */
export async function missingStateTopics(settings: Settings): Promise<string | undefined> {
  const url = URL.parse(settings['bindings.machineryJobs.url']);
  if (url?.protocol !== 'nats:' || !settings.roles.includes('publisher')) return undefined;
  const socket = connect(Number(url.port || NATS_PORT), url.hostname.replace(/^\[|\]$/g, ''));
  const greeting = await once(socket, 'data', { signal: AbortSignal.timeout(PATIENCE_MS) }).then(String, () => '');
  socket.destroy();
  if (!/^INFO \{.*\}/.test(greeting) || greeting.includes('"jetstream":true')) return undefined;
  return 'bindings.machineryJobs.url names a NATS server without JetStream, which the publisher needs for its state topics';
}
