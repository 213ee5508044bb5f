import type { DirectoryView } from '../directory/directory-view.js';
import { isSameSecret } from '../directory/secrets.js';

/** What a visitor's QR code holds. It is no link, so a phone that scans it sends it nowhere. */
export function passOf(directory: DirectoryView, visitId: string): string {
  return `roomlog.${visitId}.${directory.derive('visitor-pass', visitId).toString('hex').slice(0, 24)}`;
}

export function visitIdIn(directory: DirectoryView, pass: string): string | undefined {
  const [, id] = pass.trim().split('.');
  return id && isSameSecret(pass.trim(), passOf(directory, id)) ? id : undefined;
}
