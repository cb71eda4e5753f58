import { connect } from 'node:net';
import { CONNECT_TIMEOUT_MS } from './connection.ts';

const NATS_PORT = 4222;

/** A NATS server says what it can do before it is asked. */
export function natsGreeting({ port, hostname }: URL, signal: AbortSignal): Promise<string> {
  signal.throwIfAborted();
  const socket = connect(Number(port || NATS_PORT), hostname.replace(/^\[|\]$/g, ''));
  const hangUp = (): void => void socket.destroy();
  signal.addEventListener('abort', hangUp);
  return new Promise<string>((resolve, reject) => {
    socket.setTimeout(CONNECT_TIMEOUT_MS, hangUp);
    socket.on('data', (line) => resolve(String(line)));
    socket.on('error', reject).on('close', () => reject(new Error('The broker did not answer')));
  }).finally(() => {
    signal.removeEventListener('abort', hangUp);
    hangUp();
  });
}
