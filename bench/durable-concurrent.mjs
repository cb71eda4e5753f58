/** 200 phases at once, whose every step makes a write that is on disk before it is sent. */
import { stepsPerSecond } from './support/durable-steps.mjs';

export default async function measure() {
  return [{ name: 'durable-concurrent', ...(await stepsPerSecond(200)) }];
}
