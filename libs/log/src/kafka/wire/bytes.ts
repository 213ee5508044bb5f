const TWO_TO_32 = 2 ** 32;

/** Kafka's big-endian fields, written into one buffer whose size is known beforehand. */
export class Writer {
  readonly buffer: Buffer;
  at = 0;

  constructor(size: number) {
    this.buffer = Buffer.allocUnsafe(size);
  }

  int8(value: number): this {
    this.buffer[this.at++] = value;
    return this;
  }

  int16(value: number): this {
    this.at = this.buffer.writeInt16BE(value, this.at);
    return this;
  }

  int32(value: number): this {
    this.at = this.buffer.writeInt32BE(value, this.at);
    return this;
  }

  int64(value: number): this {
    return this.int32(Math.floor(value / TWO_TO_32)).int32(value | 0);
  }

  /** For lengths and offset deltas, which are never negative. */
  varint(value: number): this {
    let rest = value << 1;
    for (; rest > 0x7f; rest >>>= 7) this.int8((rest & 0x7f) | 0x80);
    return this.int8(rest);
  }

  text(value: string): this {
    this.at += this.buffer.write(value, this.at);
    return this;
  }

  /** A topic's name, which is ASCII. */
  name(value: string): this {
    return this.int16(value.length).text(value);
  }
}

export function varintSize(value: number): number {
  return value < 0x40 ? 1 : value < 0x2000 ? 2 : value < 0x10_0000 ? 3 : value < 0x800_0000 ? 4 : 5;
}

/** Reads those fields, and throws rather than read past the end. */
export class Reader {
  constructor(
    readonly buffer: Buffer,
    public at = 0,
  ) {}

  /** Returns where the skipped bytes start. */
  skip(length: number): number {
    const start = this.at;
    if (!(length >= 0 && start + length <= this.buffer.length)) throw new RangeError('a field runs past the end');
    this.at = start + length;
    return start;
  }

  int16(): number {
    return this.buffer.readInt16BE(this.skip(2));
  }

  int32(): number {
    return this.buffer.readInt32BE(this.skip(4));
  }

  int64(): number {
    const high = this.int32();
    const low = this.int32() >>> 0;
    return high === 0 ? low : high * TWO_TO_32 + low;
  }

  varint(): number {
    let zigzag = 0;
    for (let shift = 0; shift < 28; shift += 7) {
      const byte = this.buffer[this.skip(1)] as number;
      zigzag |= (byte & 0x7f) << shift;
      if (byte < 0x80) return (zigzag >>> 1) ^ -(zigzag & 1);
    }
    // Past 28 bits, shifts overflow.
    for (let scale = 2 ** 28; ; scale *= 128) {
      const byte = this.buffer[this.skip(1)] as number;
      zigzag += (byte & 0x7f) * scale;
      if (byte < 0x80) return zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2;
    }
  }

  bytes(length: number): Buffer {
    return this.buffer.subarray(this.skip(length), this.at);
  }

  text(length: number): string {
    return this.buffer.toString(undefined, this.skip(length), this.at);
  }

  name(): string {
    return this.text(this.int16());
  }
}
