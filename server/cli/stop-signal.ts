/** Resolves on SIGTERM or SIGINT. The handlers stay, since a terminal and npm may each send the same signal. */
export function stopAsked(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => resolve());
  });
}
