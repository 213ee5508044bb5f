import { count } from './report.js';
import type { Tally } from './tally.js';

const CLEAR_LINE = '\r\x1b[K';
const MOST_LINES = 60;

/** A terminal gets one line that changes. A file or a pipe gets a line now and then. */
export function showProgress(tally: Tally, seconds: number): Disposable {
  const { stderr } = process;
  const began = performance.now();
  let last = { at: began, decisions: 0 };

  function show(): void {
    const now = { at: performance.now(), decisions: tally.decisions };
    const rate = ((now.decisions - last.decisions) * 1000) / (now.at - last.at);
    const others = Object.values(tally.others).reduce((sum, times) => sum + times, 0);
    const line =
      `${Math.round((now.at - began) / 1000)} of ${seconds} s: ${count(now.decisions)} decisions, ${count(rate)} a second` +
      (others > 0 ? `, ${count(others)} not counted` : '');
    stderr.write(stderr.isTTY ? CLEAR_LINE + line : `${line}\n`);
    last = now;
  }

  const timer = setInterval(show, stderr.isTTY ? 500 : 1000 * Math.ceil(seconds / MOST_LINES));
  return {
    [Symbol.dispose](): void {
      clearInterval(timer);
      if (stderr.isTTY) stderr.write(CLEAR_LINE);
    },
  };
}
