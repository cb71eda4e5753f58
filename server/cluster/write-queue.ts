import type { Store } from '../store/store.ts';

/**
 * Gives the store one write at a time, in the order of asking, but a renewal of the lease at once. Behind a backlog it
 * would come too late, and a node that is only busy would stop acting.
 */
export function renewalsFirst(store: Store): Store {
  const waiting: (() => void)[] = [];
  let underWay = 0;

  const ended = (failed: boolean): void => {
    underWay--;
    // A store that is away fails all that it has been given together, where one by one each would wait for it anew.
    if (failed || underWay === 0) for (const begin of waiting.splice(0, failed ? Infinity : 1)) begin();
  };

  return {
    ...store,
    write: (name, ...args) =>
      new Promise((resolve) => {
        const begin = (): void => {
          underWay++;
          const written = store.write(name, ...args);
          written.then(
            () => ended(false),
            () => ended(true),
          );
          resolve(written);
        };
        if (underWay === 0 || name === 'renewNode') begin();
        else waiting.push(begin);
      }),
  };
}
