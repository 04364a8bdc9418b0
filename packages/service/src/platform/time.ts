/** Whether long work may go on. */
export type HasTime = () => boolean;

export function within(ms: number): HasTime {
  const deadline = performance.now() + ms;
  return () => performance.now() < deadline;
}

/** Stops waiting, but does not cut the work off. */
export function waitAtMost(ms: number, work: Promise<unknown>): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms);
    work.then(() => resolve(), reject).finally(() => clearTimeout(timer));
  });
}
