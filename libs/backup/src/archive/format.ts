import { z } from 'zod';

// An archive is gzip. Inside is the line "roomlog backup FORMAT", which keeps its layout in every format, and then frames.
// A frame is the line "KIND PARTITION LENGTH KEY", with the key in JSON, then that many bytes and a line feed. The header
// comes first, then all decisions, then all values, and last the trailer.

export const ARCHIVE_FORMAT = 1;
export const SIGNATURE = 'roomlog backup';

export type Kind = 'header' | 'decision' | 'value' | 'trailer';

export interface Frame {
  readonly kind: Kind;
  readonly partition: number;
  readonly key: string;
  readonly bytes: Buffer;
}

export const header = z.strictObject({ made: z.iso.datetime(), partitions: z.int().min(1).max(10_000) });
export type Header = z.infer<typeof header>;

export const trailer = z.strictObject({
  heads: z.array(z.strictObject({ number: z.int(), hash: z.string() })),
  /** SHA-256, in base64url, of all that comes before the trailer's frame, uncompressed. */
  checksum: z.string(),
});
export type Trailer = z.infer<typeof trailer>;
