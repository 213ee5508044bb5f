import { sha256 } from '@roomlog/log';
import { Problem } from '../http/problem.js';

/** As a command carries it. */
export interface EncodedPicture {
  /** A hash of it. */
  readonly id: string;
  readonly width: number;
  readonly height: number;
  /** WebP, in base64. */
  readonly photo: string;
}

/** Every site keeps every picture. */
export interface Budget {
  readonly bytes: number;
  readonly longestSide: number;
}

export const PHOTO: Budget = { bytes: 47 * 1024, longestSide: 1600 };
/** People zoom into it. In base64 it still fits a command. */
export const PLAN: Budget = { bytes: 180 * 1024, longestSide: 3200 };

const MAX_MEGAPIXELS = 120;
/** Below it, a smaller picture looks better than a coarser one. */
const LEAST_QUALITY = 55;
/** In pixels. */
const CLOSE_ENOUGH = 32;

/** By their first bytes: the site's other decoders, such as that for SVG, never see an upload. */
const SIGNATURES = [/^\xff\xd8\xff/, /^\x89PNG/, /^RIFF.{4}WEBP/s, /^.{4}ftyp(.{4}){0,12}avi[fs]/s];

let queue: Promise<unknown> = Promise.resolve();

/** One at a time, as a large picture can take hundreds of megabytes to decode. */
export async function encodeUpload(upload: Buffer, budget: Budget): Promise<EncodedPicture> {
  const start = upload.toString('latin1', 0, 64);
  if (!SIGNATURES.some((signature) => signature.test(start))) {
    const detail =
      'Send a JPEG, PNG, WebP or AVIF picture as the body. Convert others, such as HEIC, SVG or PDF, first.';
    throw new Problem(415, 'unsupported-media-type', detail);
  }
  const encoding = queue.then(() => encodePicture(upload, budget));
  queue = encoding.catch(() => {});
  return encoding;
}

/** Upright, without metadata, and as large and good as fits. The same picture gives the same bytes, as a retry needs. */
export async function encodePicture(picture: Buffer, { bytes, longestSide }: Budget): Promise<EncodedPicture> {
  const { default: sharp } = await import('sharp');
  sharp.cache(false);
  const unreadable = (): never => {
    throw new Problem(422, 'photo-unreadable', 'This picture is damaged or incomplete.');
  };
  const source = sharp(picture, { autoOrient: true, failOn: 'error', limitInputPixels: false });
  const { width, height } = await source.metadata().catch(unreadable);
  if (width * height > MAX_MEGAPIXELS * 1e6) {
    throw new Problem(413, 'payload-too-large', `A picture can have ${MAX_MEGAPIXELS} megapixels at most.`);
  }
  const { data, info } = await source
    .resize(longestSide, longestSide, { fit: 'inside', withoutEnlargement: true })
    .flatten({ background: 'white' })
    .toColourspace('srgb')
    .raw()
    .toBuffer({ resolveWithObject: true })
    .catch(unreadable);

  const raw = { width: info.width, height: info.height, channels: info.channels };
  const webp = await bestFit(Math.max(raw.width, raw.height), bytes, (side, quality) =>
    sharp(data, { raw }).resize(side, side, { fit: 'inside' }).webp({ quality, effort: 3 }).toBuffer(),
  );
  const size = await sharp(webp).metadata();
  return { id: sha256(webp).slice(0, 22), width: size.width, height: size.height, photo: webp.toString('base64') };
}

async function bestFit(
  fullSide: number,
  bytes: number,
  encode: (side: number, quality: number) => Promise<Buffer>,
): Promise<Buffer> {
  for (const quality of [85, 70, LEAST_QUALITY]) {
    const webp = await encode(fullSide, quality);
    if (webp.length <= bytes) return webp;
  }
  let best: Buffer | undefined;
  let [fits, fails] = [0, fullSide];
  while (!best || fails - fits > CLOSE_ENOUGH) {
    const side = Math.round((fits + fails) / 2);
    const webp = await encode(side, LEAST_QUALITY);
    if (webp.length <= bytes) [fits, best] = [side, webp];
    else fails = side;
  }
  return best;
}
