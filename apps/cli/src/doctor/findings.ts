import { describeError } from '../describe-error.js';

export type Subject = 'configuration' | 'brokers' | 'topics' | 'log' | 'replicas' | 'clocks' | 'disk';
type Level = 'ok' | 'warning' | 'FAILED';

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Prints a line for each finding as it is made, since a broker that is silent takes a while to show. */
export class Findings {
  readonly counts: Record<Level, number> = { ok: 0, warning: 0, FAILED: 0 };

  constructor(private readonly print: (line: string) => void = console.log) {}

  ok(subject: Subject, text: string): void {
    this.#add('ok', subject, text);
  }

  warn(subject: Subject, text: string): void {
    this.#add('warning', subject, text);
  }

  fail(subject: Subject, text: string): void {
    this.#add('FAILED', subject, text);
  }

  /** Runs a check that throws what it finds, as those of a start do. The other checks go on. */
  async attempt<Result>(subject: Subject, check: () => Result | Promise<Result>): Promise<Result | undefined> {
    try {
      return await check();
    } catch (error) {
      this.fail(subject, describeError(error));
      return undefined;
    }
  }

  #add(level: Level, subject: Subject, text: string): void {
    this.counts[level]++;
    this.print(`${level.padEnd(7)} ${subject}: ${text}`);
  }
}
