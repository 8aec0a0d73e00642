/**
 * Work that follows typing. It runs a moment after it is asked for, never twice at once, and once
 * more if it was asked for meanwhile. So steady typing neither starves it nor piles it up.
 */
export class Job {
  private timer: NodeJS.Timeout | undefined;
  private isWanted = false;

  constructor(
    private readonly delayMs: number,
    private readonly work: () => Promise<void>,
    private readonly onError: (error: unknown) => void,
  ) {}

  schedule(): void {
    this.isWanted = true;
    this.timer ??= setTimeout(() => void this.run(), this.delayMs);
  }

  dispose(): void {
    this.isWanted = false;
    clearTimeout(this.timer);
  }

  private async run(): Promise<void> {
    this.isWanted = false;
    await this.work().catch(this.onError);
    this.finish();
  }

  private finish(): void {
    this.timer = undefined;
    if (this.isWanted) this.schedule();
  }
}
