import { SingleBar } from 'cli-progress';

export type Progress = (done: number, total: number) => void;

/** Runs the work with a bar on standard error, if that is a terminal. The bar is gone afterwards. */
export async function withProgressBar<Result>(
  label: string,
  work: (progress: Progress) => Promise<Result>,
  stream: NodeJS.WriteStream = process.stderr,
): Promise<Result> {
  const bar = new SingleBar({
    stream,
    format: '{label} [{bar}] {percentage}%, {eta_formatted} to go',
    barsize: 30,
    etaBuffer: 200,
    clearOnComplete: true,
    // Otherwise it turns the terminal's wrapping off, and an interruption would leave it so.
    linewrap: true,
  });
  bar.start(1, 0, { label });
  try {
    return await work((done, total) => {
      bar.setTotal(Math.max(total, 1));
      bar.update(Math.min(done, total));
    });
  } finally {
    bar.stop();
  }
}
