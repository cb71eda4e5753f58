import { connect } from 'node:net';
import type { Settings } from '../../settings.ts';

const NATS_PORT = 4222;

/**
 * A NATS server says what it can do before it is asked. This listens while the start does other work, and gives the
 * check to make afterwards, so that a broker that is down or silent costs no time.
 */
export function listenForStateTopics(settings: Settings): { check(): void; close(): void } | undefined {
  const url = URL.parse(settings['bindings.machineryJobs.url']);
  if (url?.protocol !== 'nats:' || !settings.roles.includes('publisher')) return undefined;
  const socket = connect(Number(url.port || NATS_PORT), url.hostname.replace(/^\[|\]$/g, ''));
  let greeting = '';
  socket.on('data', (chunk) => (greeting += String(chunk)));
  // Whether the broker can be reached is for the link to report.
  socket.on('error', () => {});
  return {
    check() {
      socket.destroy();
      if (!/^INFO \{.*\}/.test(greeting) || greeting.includes('"jetstream":true')) return;
      throw new Error('bindings.machineryJobs.url names a NATS server without JetStream, which the publisher needs');
    },
    close: () => void socket.destroy(),
  };
}
