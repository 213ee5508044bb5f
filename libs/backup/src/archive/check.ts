import { isUtf8 } from 'node:buffer';
import { isDeepStrictEqual } from 'node:util';
import { DECISION_FORMAT, VALUE_FORMAT, type Decision } from '@roomlog/contracts';
import { eventsOf } from '@roomlog/domain';
import { formatOfValue, LOST, NO_HASH, readSeal, type Head } from '@roomlog/log';
import { BackupError } from '../backup-error.js';
import type { Frame, Header, Trailer } from './format.js';
import { ArchiveReader, damaged } from './reader.js';

export interface ChainEnd extends Head {
  readonly epoch: number;
}

/** What an archive was found to hold. */
export interface Archive extends Header {
  readonly file: string;
  readonly checksum: string;
  readonly ends: readonly ChainEnd[];
  readonly decisions: number;
  /** The vault value that holds the log's keys. */
  readonly keys: string;
  /** The values that the log had lost. */
  readonly lost: readonly string[];
}

const NO_CHAIN: ChainEnd = { number: 0, hash: NO_HASH, epoch: 0 };

/**
 * Reads the whole file: every decision must link to the one before, and have its value.
 * @throws {BackupError} unless it can be restored.
 */
export async function checkArchive(file: string, signal?: AbortSignal): Promise<Archive> {
  const reader = new ArchiveReader(file);
  const contents = new Contents(file);
  for await (const frames of reader.frames()) {
    signal?.throwIfAborted();
    for (const frame of frames) {
      if (frame.partition >= (reader.header?.partitions ?? 0)) throw damaged(file, 'a record is in no partition');
      if (!isUtf8(frame.bytes)) throw damaged(file, `a record of partition ${frame.partition} is not UTF-8`);
      if (frame.kind === 'decision') contents.addDecision(frame);
      else contents.addValue(frame);
    }
  }
  return contents.end(reader.header as Header, reader.trailer as Trailer);
}

class Contents {
  readonly #ends: ChainEnd[] = [];
  /** For each partition, the values that are still to come. */
  readonly #owed = new Map<number, Set<string>>();
  readonly #lost: string[] = [];
  #keys: string | undefined;

  constructor(private readonly file: string) {}

  addDecision({ partition, bytes }: Frame): void {
    const { number, hash } = this.#ends[partition] ?? NO_CHAIN;
    const text = bytes.toString();
    const seal = readSeal(bytes, text);
    const name = `decision ${number + 1} of partition ${partition}`;
    if (!seal?.intact) throw damaged(this.file, `${name} was altered`);
    if (seal.number !== number + 1 || seal.prev !== hash)
      throw damaged(this.file, `${name} is missing or out of place`);
    if (seal.format > DECISION_FORMAT) throw this.#newer(name, seal.format);

    const decision = JSON.parse(text) as Decision;
    this.#ends[partition] = { number: seal.number, hash: seal.hash, epoch: decision.epoch };
    if (decision.value) this.#owed.set(partition, (this.#owed.get(partition) ?? new Set<string>()).add(decision.value));
    if (decision.command?.request.type !== 'OfferKeys') return;
    for (const event of eventsOf(decision)) if (event.type === 'LogOpened') this.#keys = event.keys;
  }

  addValue({ partition, key, bytes }: Frame): void {
    const format = formatOfValue(bytes);
    if (!format || !this.#owed.get(partition)?.delete(key)) throw damaged(this.file, 'it holds a stray value');
    if (format > VALUE_FORMAT) throw this.#newer(`the value ${key}`, format);
    if (!LOST.equals(bytes)) return;
    if (key === this.#keys) throw new BackupError(`the log is damaged: its keys, ${key}, are missing from the vault`);
    this.#lost.push(key);
  }

  end(header: Header, { heads, checksum }: Trailer): Archive {
    const { file } = this;
    const ends = Array.from({ length: header.partitions }, (_, partition) => this.#ends[partition] ?? NO_CHAIN);
    const reached = ends.map(({ number, hash }) => ({ number, hash }));
    if (!isDeepStrictEqual(reached, heads)) throw damaged(file, 'its decisions do not end where it says');
    for (const owed of this.#owed.values()) for (const id of owed) throw damaged(file, `the value ${id} is missing`);
    if (!this.#keys) throw damaged(file, "the log's keys are missing");
    const decisions = ends.reduce((sum, { number }) => sum + number, 0);
    return { ...header, file, checksum, ends, decisions, keys: this.#keys, lost: this.#lost };
  }

  #newer(record: string, format: number): BackupError {
    return new BackupError(`${this.file} needs a newer Roomlog: ${record} has format ${format}`);
  }
}
