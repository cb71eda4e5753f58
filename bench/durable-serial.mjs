/** One phase at a time, so that every step waits for a commit of its own. The disk sets the limit. */
import { fsyncsPerSecond, stepsPerSecond } from './support/durable-steps.mjs';

export default async function measure() {
  return [
    { name: 'durable-serial', ...(await stepsPerSecond(1)) },
    { name: 'durable-serial/disk', value: fsyncsPerSecond(), unit: 'fsyncs/s' },
  ];
}
