import { isIPv4 } from 'node:net';
import type { SMTPPoolOptions } from 'nodemailer/lib/smtp-pool';
import type { Failure } from '../deliveries/transport.js';
import { hostOf } from '../webhooks/address-guard.js';
import { connectionFault } from '../webhooks/connection-fault.js';

/** The URL is taken apart here, as nodemailer would let its query switch TLS off. */
export function smtpOptionsOf(smtpUrl: string): SMTPPoolOptions & { pool: true } {
  const url = new URL(smtpUrl);
  // nodemailer would ask DNS even for this name.
  const host = url.hostname.toLowerCase() === 'localhost' ? '127.0.0.1' : hostOf(url);
  const onLoopback = host === '::1' || (isIPv4(host) && host.startsWith('127.'));
  const secure = url.protocol === 'smtps:';
  const auth = url.username
    ? { user: decodeURIComponent(url.username), pass: decodeURIComponent(url.password) }
    : undefined;
  return {
    pool: true,
    host,
    port: Number(url.port) || (secure ? 465 : 587),
    secure,
    auth,
    requireTLS: auth !== undefined && !onLoopback,
    // A relay on this machine needs no TLS at all, and usually offers a certificate that it made itself.
    tls: { rejectUnauthorized: secure || !onLoopback },
  };
}

export interface SmtpError extends Error {
  readonly code?: string;
  /** The system's, where nodemailer has put its own in `code`. */
  readonly originalCode?: string;
  readonly command?: string;
  readonly responseCode?: number;
}

/** "Sign in first", which some servers say only once they know the recipient. */
const AUTHENTICATION_REQUIRED = 530;

/** Only a verdict on this very mail is final. Anything else is the server's or its settings', and can be mended. */
export function failureOf({ code, originalCode, command, responseCode: status }: SmtpError): Failure {
  if (code === 'ETLS') return { fault: { code: 'tls', status } };
  if (status === undefined) return { fault: connectionFault(originalCode ?? code) };
  const ofThisMail = (command === 'RCPT TO' || command === 'DATA') && status !== AUTHENTICATION_REQUIRED;
  return { fault: { code: 'refused', status }, final: ofThisMail && status >= 500 };
}
