/** Rejects with `problem` if `work` has not settled in time. */
export function within<Result>(limitMs: number, problem: string, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(problem)), limitMs);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
