import { createHash } from 'node:crypto';
import type { FileHandle } from 'node:fs/promises';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { ARCHIVE_FORMAT, SIGNATURE, type Frame, type Header, type Kind, type Trailer } from './format.js';

const BLOCK_BYTES = 1024 * 1024;
const LINE_FEED = Buffer.from('\n');

const compress = promisify(gzip);

/** Writes frames in blocks, each a gzip member of its own, so that the last ones can be taken back. */
export class ArchiveWriter {
  #checksum = createHash('sha256');
  #block: Buffer[] = [Buffer.from(`${SIGNATURE} ${ARCHIVE_FORMAT}\n`)];
  #blockBytes = 0;
  #writing = Promise.resolve();

  /** @param file is empty, and open for appending */
  constructor(
    private readonly file: FileHandle,
    header: Header,
  ) {
    this.#addJson('header', header);
  }

  async write(frames: readonly Frame[]): Promise<void> {
    for (const frame of frames) {
      this.#add(frame);
      if (this.#blockBytes >= BLOCK_BYTES) await this.#endBlock();
    }
  }

  /** Gives a function that takes back, once, all that is written from now on. */
  async mark(): Promise<() => Promise<void>> {
    await this.#flush();
    const checksum = this.#checksum.copy();
    const { size } = await this.file.stat();
    return async () => {
      await this.#flush();
      await this.file.truncate(size);
      this.#checksum = checksum;
    };
  }

  /** Resolves once the whole archive is on the disk. */
  async end(heads: Trailer['heads']): Promise<void> {
    await this.#flush();
    this.#addJson('trailer', { heads, checksum: this.#checksum.copy().digest('base64url') });
    await this.#flush();
    await this.file.sync();
  }

  #add({ kind, partition, key, bytes }: Frame): void {
    const line = Buffer.from(`${kind} ${partition} ${bytes.length} ${JSON.stringify(key)}\n`);
    this.#block.push(line, bytes, LINE_FEED);
    this.#blockBytes += line.length + bytes.length;
  }

  #addJson(kind: Kind, content: Header | Trailer): void {
    this.#add({ kind, partition: 0, key: '', bytes: Buffer.from(JSON.stringify(content)) });
  }

  /** One block is compressed, on another thread, while the next is filled. */
  async #endBlock(): Promise<void> {
    const block = Buffer.concat(this.#block);
    this.#block = [];
    this.#blockBytes = 0;
    this.#checksum.update(block);
    await this.#writing;
    this.#writing = compress(block, { chunkSize: BLOCK_BYTES }).then((member) => this.file.appendFile(member));
    // A failure is thrown where it is next awaited.
    this.#writing.catch(() => {});
  }

  async #flush(): Promise<void> {
    if (this.#block.length > 0) await this.#endBlock();
    await this.#writing;
  }
}
