/** When leave to send a write or a call runs out. Unlike `performance.now`, both clocks are the same in every thread. */
export interface SendBy {
  wallMs: number;
  monotonicMs: number;
}

export function sendByIn(ms: number): SendBy {
  return { wallMs: Date.now() + ms, monotonicMs: Number(process.hrtime.bigint()) / 1e6 + ms };
}

/** By whichever clock shows more, since a suspended machine stops the monotonic one. */
export function hasPassed(sendBy: SendBy | undefined): boolean {
  const now = sendByIn(0);
  return sendBy !== undefined && (now.wallMs > sendBy.wallMs || now.monotonicMs > sendBy.monotonicMs);
}
