import { appendFileSync, readFileSync } from 'node:fs';

/** A booking, as a client was shown it. */
export interface Seen {
  readonly id: string;
  readonly version: number;
  /** The key of the write that made it. */
  readonly title: string;
  readonly status: string;
  /** Its room and, for a hall, the sections. */
  readonly rooms: readonly string[];
  readonly start: string;
  readonly end: string;
}

/** What a site said. The status is 0 if it said nothing. */
export interface Reply {
  readonly site: string;
  readonly status: number;
  /** A problem's code, or the `status` of a 202. */
  readonly code?: string;
  readonly booking?: Seen;
}

interface Entries {
  /** A write is about to be sent for the first time. A probe wants a time that nobody else does. */
  asked: { key: string; kind: 'probe' | 'book' | 'move' | 'cancel'; bookingId?: string };
  /** To the write itself, to a retry, or at its status URL. */
  answered: Reply & { key: string };
  /** At another site, with the position of the answer that showed this version. */
  read: Reply & { bookingId: string; version: number };
  /** From now on it is to hear of every booking whose title starts so. */
  listening: { listener: string; channel: 'stream' | 'inbox' | 'webhook'; prefix: string };
  heard: { listener: string; booking: Seen; notificationId?: string };
  /** All that a site lists in the end. */
  listed: { site: string; bookings: Seen[]; inbox: string[] };
  struck: { fault: string; victim: string };
  healed: { fault: string; stallMs: number };
}

export type Type = keyof Entries;
/** `at` is in milliseconds, on one steady clock. */
export type Entry<Of extends Type = Type> = { [Each in Of]: { type: Each; at: number } & Entries[Each] }[Of];

export function only<Of extends Type>(history: readonly Entry[], type: Of): Entry<Of>[] {
  return history.filter((entry): entry is Entry & Entry<Of> => entry.type === type);
}

/** Whether a write has been decided. After anything else it may or may not have happened. */
export function isFinal({ status }: Pick<Reply, 'status'>): boolean {
  return status !== 0 && status !== 202 && status !== 429 && status < 500;
}

/** A file with one line of JSON for everything that a client saw, in order. The checks read nothing else. */
export class History {
  #unwritten = '';

  constructor(readonly file: string) {}

  add<Of extends Type>(type: Of, entry: Entries[Of]): void {
    this.#unwritten += `${JSON.stringify({ type, at: Math.round(performance.now()), ...entry })}\n`;
  }

  flush(): void {
    appendFileSync(this.file, this.#unwritten);
    this.#unwritten = '';
  }

  read(): Entry[] {
    this.flush();
    const lines = readFileSync(this.file, 'utf8').split('\n');
    return lines.filter(Boolean).map((line) => JSON.parse(line) as Entry);
  }
}
