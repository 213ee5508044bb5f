import type { SendMailOptions } from 'nodemailer';
import { renderSVG } from 'uqr';

export const CODE_ID = 'code@roomlog.invalid';

/** As a PNG inside the mail, since mail programs show neither SVG nor, unasked, what has to be fetched. */
export async function codeAttached(code: string | undefined): Promise<SendMailOptions['attachments']> {
  if (code === undefined) return undefined;
  const { default: sharp } = await import('sharp');
  const content = await sharp(Buffer.from(renderSVG(code, { ecc: 'M', border: 4 })))
    .png({ colours: 2 })
    .toBuffer();
  return [{ filename: 'visitor-pass.png', cid: CODE_ID, content }];
}
