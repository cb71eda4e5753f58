/** Calls an object's methods from another thread. Both ways share one port, so calls and answers keep their order. */
import type { MessagePort, Worker } from 'node:worker_threads';
import { messageOf } from '../../failure.ts';

type Methods<Target> = { [Name in keyof Target]: (...args: never[]) => unknown };

export type Remote<Target extends Methods<Target>> = <Name extends keyof Target>(
  name: Name,
  ...args: Parameters<Target[Name]>
) => Promise<Awaited<ReturnType<Target[Name]>>>;

type Answer = { id: number; value: never } | { id: number; error: string };

export function expose<Target extends Methods<Target>>(port: MessagePort | Worker, target: Target): void {
  const answer = async (id: number, name: keyof Target, args: never[]): Promise<void> => {
    try {
      port.postMessage({ id, value: await target[name](...args) });
    } catch (error) {
      port.postMessage({ id, error: messageOf(error) });
    }
  };
  port.on('message', (message: Parameters<typeof answer> | Answer) => {
    if (Array.isArray(message)) void answer(...message);
  });
}

export function reach<Target extends Methods<Target>>(port: MessagePort | Worker): Remote<Target> {
  const waiting = new Map<number, (answer: Answer) => void>();
  let calls = 0;
  port.on('message', (message: Answer | unknown[]) => {
    if (Array.isArray(message)) return;
    waiting.get(message.id)?.(message);
    waiting.delete(message.id);
  });
  return (name, ...args) =>
    new Promise((resolve, reject) => {
      const id = calls++;
      port.postMessage([id, name, args]);
      waiting.set(id, (answer) => ('error' in answer ? reject(new Error(answer.error)) : resolve(answer.value)));
    });
}
