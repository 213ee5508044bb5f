import type { ImapFlowOptions } from 'imapflow';
import ipaddr from 'ipaddr.js';
import type { MailboxSettings } from '../site-settings.js';
import { hostOf } from '../webhooks/address-guard.js';

export function imapOptionsOf({ imapUrl, password }: MailboxSettings): ImapFlowOptions {
  const url = new URL(imapUrl);
  const host = url.hostname.toLowerCase() === 'localhost' ? '127.0.0.1' : hostOf(url);
  const onLoopback = ipaddr.isValid(host) && ipaddr.parse(host).range() === 'loopback';
  const secure = url.protocol === 'imaps:';
  return {
    host,
    port: Number(url.port) || (secure ? 993 : 143),
    secure,
    // Left unset, it would go on in the clear if the offer of TLS were missing.
    doSTARTTLS: secure || onLoopback ? undefined : true,
    tls: { rejectUnauthorized: !onLoopback },
    auth: { user: decodeURIComponent(url.username), pass: password ?? decodeURIComponent(url.password) },
    // Its log would hold mail.
    logger: false,
    disableAutoIdle: true,
    connectionTimeout: 30_000,
  };
}

export function folderOf({ imapUrl }: MailboxSettings): string {
  return decodeURIComponent(new URL(imapUrl).pathname.slice(1)) || 'INBOX';
}
