import { textOf } from '@roomlog/calendar';
import { optionalEmail } from '@roomlog/contracts';
import type { Attachment, ParsedMail, StructuredHeader } from 'mailparser';
import { vouchesFor } from './authentication.js';

export const MAX_MAIL_BYTES = 25 * 1024 * 1024;
const MAX_CALENDAR_BYTES = 2 * 1024 * 1024;

/** A mail with a calendar in it, whose sender the receiving server has vouched for. */
export interface Incoming {
  /** In lower case. */
  readonly from: string;
  readonly messageId?: string;
  /** What the mail itself says that its calendar is, in upper case. */
  readonly method?: string;
  /** @throws {UnreadableFile} */
  readonly calendar: () => string;
}

/** Why a mail is left in the mailbox. It goes to the program's log, so it quotes nothing. */
export interface SetAside {
  readonly because: string;
}

const valuesOf = ({ headerLines }: ParsedMail, name: string): string[] =>
  headerLines.filter(({ key }) => key === name).map(({ line }) => line.slice(line.indexOf(':') + 1).trim());

function senderOf(mail: ParsedMail): string | undefined {
  const [only, second] = mail.from?.value ?? [];
  if (second || valuesOf(mail, 'from').length !== 1) return undefined;
  return optionalEmail.safeParse(only?.address).data?.toLowerCase();
}

/** Google marks its invitations "auto-generated", so that alone cannot count. */
function isAutomatic(mail: ParsedMail, from: string): boolean {
  const has = (name: string, pattern: RegExp): boolean => valuesOf(mail, name).some((value) => pattern.test(value));
  return (
    has('auto-submitted', /^(?!no\b|auto-generated\b)/i) ||
    has('precedence', /^(bulk|junk|list)\b/i) ||
    has('list-id', /./) ||
    has('return-path', /^<\s*>$/) ||
    has('content-type', /^multipart\/report\b/i) ||
    /^(mailer-daemon|no-?reply)@/.test(from)
  );
}

function parametersOf({ headers }: Attachment): Partial<Record<string, string>> {
  return (headers.get('content-type') as StructuredHeader | undefined)?.params ?? {};
}

export async function readMail(source: Buffer, serverId: string): Promise<Incoming | SetAside> {
  const { simpleParser } = await import('mailparser');
  const bare = { skipHtmlToText: true, skipTextToHtml: true, skipImageLinks: true, skipTextLinks: true };
  const mail = await simpleParser(source, bare);
  const from = senderOf(mail);
  if (!from) return { because: 'it has not exactly one sender' };
  // Any header below the topmost may have come with the mail.
  const [results = ''] = valuesOf(mail, 'authentication-results');
  if (!vouchesFor(results, serverId, from)) return { because: `${serverId} does not vouch for its sender` };
  if (isAutomatic(mail, from)) return { because: 'it is automatic' };

  const calendars = mail.attachments.filter(({ contentType }) =>
    /^(text\/calendar|application\/ics)$/.test(contentType),
  );
  // A calendar file that is merely attached to an invitation names no method.
  const part = calendars.find((each) => parametersOf(each).method) ?? calendars[0];
  if (!part) return { because: 'it is no invitation' };
  if (part.size > MAX_CALENDAR_BYTES) return { because: 'its calendar is too large' };
  const { method, charset } = parametersOf(part);
  return {
    from,
    messageId: mail.messageId,
    method: method?.toUpperCase(),
    calendar: () => textOf(part.content, charset),
  };
}
