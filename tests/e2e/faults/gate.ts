/**
 * Lets only so many requests work at once. Without it a slow machine would queue calls until they ran out of time, and
 * then spend itself on their retries.
 */
export class Gate {
  private free: number;
  private readonly waiting: (() => void)[] = [];

  constructor(width: number) {
    this.free = width;
  }

  async pass<T>(work: () => Promise<T>): Promise<T> {
    await new Promise<void>((enter) => {
      this.waiting.push(enter);
      this.widen(0);
    });
    return work().finally(() => this.widen(1));
  }

  /** A request that waits out a planted fault does no work, so another may take its place for that time. */
  lend(ms: number) {
    this.widen(1);
    setTimeout(() => this.widen(-1), ms).unref();
  }

  private widen(by: number) {
    for (this.free += by; this.free > 0 && this.waiting.length > 0; this.free--) this.waiting.shift()();
  }
}
