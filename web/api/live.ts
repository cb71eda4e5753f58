/** Live topics over one socket. A topic keeps its last value through a lost connection, and the page marks it stale. */
import { useEffect } from 'react';
import { io, type Socket } from 'socket.io-client';
import { create } from 'zustand';
import type { ClientEvents, ServerEvents, Topic, Topics } from '../../server/protocol/index.ts';
import { linkClosed, linkHeard, linkLost, linkOpening, linkOutage, useLink } from './link.ts';
import { checkSession } from './session.ts';

const RETRY_MS = 1_000;
const REDIAL_MS = 5_000;

const socket: Socket<ServerEvents, ClientEvents> = io({
  autoConnect: false,
  transports: ['websocket'],
  timeout: REDIAL_MS,
  reconnectionDelay: RETRY_MS / 2,
  reconnectionDelayMax: RETRY_MS,
});
const useValues = create<Partial<Topics>>(() => ({}));
const watchers = new Map<Topic, number>();

socket.on('connect', () => {
  for (const topic of watchers.keys()) socket.emit('watch', topic);
});
socket.on('heartbeat', linkHeard).on('outage', linkOutage);
socket.on('update', (topic, value) => {
  if (watchers.has(topic)) useValues.setState((values) => ({ ...values, [topic]: value }));
});

/** Keeps the socket open until the function that it returns is called. */
export function openLive(): () => void {
  const dropped = (): void => {
    linkLost();
    void checkSession();
  };
  // socket.io tries again by itself, but not after being turned away, and only late on a socket that a power cut left open.
  const redial = setInterval(() => {
    const { state, outage } = useLink.getState();
    if (state === 'lost' && !outage && (socket.connected || !socket.active)) socket.disconnect().connect();
  }, REDIAL_MS);
  linkOpening();
  socket.on('disconnect', dropped).on('connect_error', dropped).connect();
  return () => {
    clearInterval(redial);
    socket.off('disconnect', dropped).off('connect_error', dropped).disconnect();
    linkClosed();
  };
}

function watch(topic: Topic): () => void {
  const others = watchers.get(topic) ?? 0;
  watchers.set(topic, others + 1);
  if (others === 0 && socket.connected) socket.emit('watch', topic);
  return () => {
    const left = (watchers.get(topic) ?? 1) - 1;
    if (left > 0) {
      watchers.set(topic, left);
      return;
    }
    watchers.delete(topic);
    useValues.setState({ [topic]: undefined });
    if (socket.connected) socket.emit('unwatch', topic);
  };
}

/** Undefined until the first value has come. */
export function useTopic<Name extends Topic>(topic: Name): Topics[Name] | undefined {
  useEffect(() => watch(topic), [topic]);
  return useValues((values) => values[topic]);
}
