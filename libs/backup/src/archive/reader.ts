import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { z } from 'zod';
import { BackupError } from '../backup-error.js';
import { ARCHIVE_FORMAT, header, SIGNATURE, trailer } from './format.js';
import type { Frame, Header, Kind, Trailer } from './format.js';

const CHUNK_BYTES = 256 * 1024;
/** Far above any record. It keeps a wrong length from filling the memory. */
const MAX_FRAME_BYTES = 4 * 1024 * 1024;
const LINE_FEED = 10;
const FIRST_LINE = new RegExp(`^${SIGNATURE} (\\d{1,9})\n`);
const FRAME_LINE = /^(header|decision|value|trailer) (\d{1,5}) (\d{1,9}) (".*")$/s;

export function damaged(file: string, how: string): BackupError {
  return new BackupError(`${file} is damaged: ${how}`);
}

/** Reads an archive once, as a stream. It vouches for the layout and the checksum, but only when it has come to the end. */
export class ArchiveReader {
  header: Header | undefined;
  trailer: Trailer | undefined;
  readonly #checksum = createHash('sha256');
  #rest: Buffer = Buffer.alloc(0);
  #signed = false;

  constructor(private readonly file: string) {}

  /** The decisions and values, in batches. */
  async *frames(): AsyncIterable<Frame[]> {
    const { file } = this;
    const found = await stat(file).catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'ENOENT' ? new BackupError(`there is no file ${file}`) : error;
    });
    if (!found.isFile() || found.size === 0) throw this.#notAnArchive();
    const source = createReadStream(file, { highWaterMark: CHUNK_BYTES });
    try {
      for await (const chunk of pipeline(source, createGunzip({ chunkSize: CHUNK_BYTES }), () => {})) {
        const frames = this.#take(Buffer.concat([this.#rest, chunk as Buffer]));
        if (frames.length > 0) yield frames;
      }
    } catch (error) {
      const { code = '', message } = error as NodeJS.ErrnoException;
      if (!code.startsWith('Z_')) throw error;
      if (code === 'Z_BUF_ERROR') throw this.#cutShort();
      throw !this.#signed && message.includes('header check') ? this.#notAnArchive() : damaged(file, message);
    }
    if (!this.#signed) throw this.#notAnArchive();
    if (!this.trailer) throw this.#cutShort();
  }

  #take(bytes: Buffer): Frame[] {
    const frames: Frame[] = [];
    let from = this.#signed ? 0 : this.#takeSignature(bytes);
    for (let next; this.#signed && !this.trailer && (next = this.#frameAt(bytes, from)); from = next.end) {
      const { frame } = next;
      if ((frame.kind === 'header') === !!this.header) throw damaged(this.file, 'its header is out of place');
      if (frame.kind === 'header') this.header = this.#parse(header, frame.bytes.toString());
      else if (frame.kind !== 'trailer') frames.push(frame);
      else {
        this.trailer = this.#parse(trailer, frame.bytes.toString());
        const checksum = this.#checksum.copy().update(bytes.subarray(0, from)).digest('base64url');
        if (this.trailer.checksum !== checksum) throw damaged(this.file, 'its checksum is wrong');
      }
    }
    this.#checksum.update(bytes.subarray(0, from));
    this.#rest = bytes.subarray(from);
    if (this.trailer && this.#rest.length > 0) throw damaged(this.file, 'it goes on after its end');
    if (this.#rest.length > MAX_FRAME_BYTES) throw this.#unreadable();
    return frames;
  }

  /** Gives the offset of the first frame. */
  #takeSignature(bytes: Buffer): number {
    const start = bytes.toString('latin1', 0, 32);
    const [line, format] = FIRST_LINE.exec(start) ?? [];
    if (!line && start.length < 32) return 0;
    if (!line) throw this.#notAnArchive();
    if (Number(format) > ARCHIVE_FORMAT) {
      throw new BackupError(`${this.file} has format ${format}, which needs a newer Roomlog`);
    }
    this.#signed = true;
    return line.length;
  }

  /** Nothing while some of it is still to come. */
  #frameAt(bytes: Buffer, from: number): { frame: Frame; end: number } | undefined {
    const start = bytes.indexOf(LINE_FEED, from) + 1;
    if (start === 0) return undefined;
    const [, kind, partition, length, key] = FRAME_LINE.exec(bytes.toString('utf8', from, start - 1)) ?? [];
    if (key === undefined) throw this.#unreadable();
    const end = start + Number(length) + 1;
    if (end > bytes.length) return undefined;
    if (bytes[end - 1] !== LINE_FEED) throw this.#unreadable();
    const place = { kind: kind as Kind, partition: Number(partition), key: this.#json(key) as string };
    return { frame: { ...place, bytes: bytes.subarray(start, end - 1) }, end };
  }

  #parse<Content>(schema: z.ZodType<Content>, text: string): Content {
    const { data, error } = schema.safeParse(this.#json(text));
    if (error) throw this.#unreadable();
    return data;
  }

  #json(text: string): unknown {
    try {
      return JSON.parse(text);
    } catch {
      throw this.#unreadable();
    }
  }

  #unreadable(): BackupError {
    return damaged(this.file, 'a record cannot be read');
  }

  #cutShort(): BackupError {
    return damaged(this.file, 'it is cut short');
  }

  #notAnArchive(): BackupError {
    return new BackupError(`${this.file} is not a Roomlog backup`);
  }
}
