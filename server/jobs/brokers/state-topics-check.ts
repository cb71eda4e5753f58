import type { Settings } from '../../settings.ts';
import { natsGreeting } from './nats-greeting.ts';

/** Listens while the start does other work, so that a broker that is down or silent costs no time. */
export function listenForStateTopics(settings: Settings): { check(): void; close(): void } | undefined {
  const url = URL.parse(settings['bindings.machineryJobs.url']);
  if (url?.protocol !== 'nats:' || !settings.roles.includes('publisher')) return undefined;
  const listening = new AbortController();
  let greeting = '';
  natsGreeting(url, listening.signal).then(
    (line) => (greeting = line),
    // Whether the broker can be reached is for the link to report.
    () => {},
  );
  return {
    check() {
      if (!/^INFO \{.*\}/.test(greeting) || greeting.includes('"jetstream":true')) return;
      throw new Error('bindings.machineryJobs.url names a NATS server without JetStream, which the publisher needs');
    },
    close: () => listening.abort(),
  };
}
