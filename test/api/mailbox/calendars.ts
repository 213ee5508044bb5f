import { randomUUID } from 'node:crypto';
import { AUTHSERV_ID } from '../../system/dovecot.js';

export type Product = 'outlook' | 'google' | 'apple';

export const addressOf = (room: string): string => `rooms+${room}@hotel.example`;

/** Times are the organiser's, as 2031-05-06T09:00, or as 2031-05-06 for whole days. */
export interface Version {
  readonly start: string;
  readonly end: string;
  readonly rooms: readonly string[];
  readonly title?: string;
  readonly sequence?: number;
  /** In minutes. By default, its sequence. */
  readonly stamp?: number;
  readonly rrule?: string;
  readonly exdates?: readonly string[];
  readonly date?: string;
  readonly onward?: boolean;
  readonly more?: readonly string[];
}

export interface Mail {
  readonly product: Product;
  readonly from: string;
  readonly uid: string;
  readonly method?: string;
  readonly organizer?: string;
  readonly zone?: keyof typeof ZONES;
  /** In place of the receiving server's verdict. */
  readonly headers?: readonly string[];
}

/** Windows' name, and each half of the year: the offset, and the month, the Sunday and the hour at which it begins. */
const ZONES = {
  'Europe/Berlin': ['W. Europe Standard Time', ['+0100', 10, -1, 3], ['+0200', 3, -1, 2]],
  'America/New_York': ['Eastern Standard Time', ['-0500', 11, 1, 2], ['-0400', 3, 2, 2]],
} as const;

const PRODUCTS = {
  outlook: 'Microsoft Exchange Server 2010',
  google: '-//Google Inc//Google Calendar 70.9054//EN',
  apple: '-//Apple Inc.//macOS 15.1//EN',
};

const tzidOf = ({ product, zone = 'Europe/Berlin' }: Mail): string => (product === 'outlook' ? ZONES[zone][0] : zone);

function zoneLines(mail: Mail): string[] {
  const [, winter, summer] = ZONES[mail.zone ?? 'Europe/Berlin'];
  const half = (name: string, [to, month, sunday, hour]: typeof winter | typeof summer, from: string): string[] => [
    `BEGIN:${name}`,
    `DTSTART:${mail.product === 'outlook' ? '1601' : '1970'}0101T0${hour}0000`,
    `TZOFFSETFROM:${from}`,
    `TZOFFSETTO:${to}`,
    `RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=${sunday}SU;BYMONTH=${month}`,
    `END:${name}`,
  ];
  const halves = [...half('STANDARD', winter, summer[0]), ...half('DAYLIGHT', summer, winter[0])];
  return ['BEGIN:VTIMEZONE', `TZID:${tzidOf(mail)}`, ...halves, 'END:VTIMEZONE'];
}

function peopleLines({ product, from, organizer = from }: Mail, rooms: readonly string[]): string[] {
  const asked = 'PARTSTAT=NEEDS-ACTION;RSVP=TRUE';
  const invited = (parameters: (address: string) => string): string[] =>
    ['colleague@firm.example', ...rooms.map(addressOf)].map((each) => `ATTENDEE;${parameters(each)}:mailto:${each}`);
  if (product === 'outlook') {
    const role = (each: string): string =>
      each.startsWith('rooms') ? 'CUTYPE=RESOURCE;ROLE=NON-PARTICIPANT' : 'ROLE=REQ-PARTICIPANT';
    return [`ORGANIZER;CN="Doe, Kim":MAILTO:${organizer}`, ...invited((each) => `${role(each)};${asked};CN=${each}`)];
  }
  if (product === 'google') {
    return [
      `ORGANIZER;CN=Kim Doe:mailto:${organizer}`,
      `ATTENDEE;CUTYPE=INDIVIDUAL;ROLE=REQ-PARTICIPANT;PARTSTAT=ACCEPTED;CN=Kim Doe;X-NUM-GUESTS=0:mailto:${organizer}`,
      ...invited((each) => `CUTYPE=INDIVIDUAL;ROLE=REQ-PARTICIPANT;${asked};CN=${each};X-NUM-GUESTS=0`),
    ];
  }
  return [
    `ORGANIZER;CN=Kim Doe;EMAIL=${organizer}:mailto:2_MFRGGZDFMZTWQ2LK@imip.me.com`,
    ...invited((each) => `CN=${each};CUTYPE=INDIVIDUAL;EMAIL=${each};${asked}`),
  ];
}

function eventLines(mail: Mail, version: Version): string[] {
  const { start, end, rooms, title = 'Planning', sequence = 0, stamp = sequence, rrule, date } = version;
  const compact = (time: string): string => time.replaceAll(/[-:]|\.\d+/g, '');
  const time = (name: string, value: string): string =>
    value.includes('T') ? `${name};TZID=${tzidOf(mail)}:${compact(value)}00` : `${name};VALUE=DATE:${compact(value)}`;
  const own = {
    outlook: [`X-MICROSOFT-CDO-APPT-SEQUENCE:${sequence}`, 'X-MICROSOFT-CDO-BUSYSTATUS:TENTATIVE', 'PRIORITY:5'],
    google: [
      'X-GOOGLE-CONFERENCE:https://meet.example/abc',
      'DESCRIPTION:-::~:~::~:~::-\\nJoin\\, please',
      'LOCATION:',
    ],
    apple: ['X-APPLE-TRAVEL-ADVISORY-BEHAVIOR:AUTOMATIC'],
  };
  return [
    'BEGIN:VEVENT',
    ...peopleLines(mail, rooms),
    `UID:${mail.uid}`,
    `SEQUENCE:${sequence}`,
    `DTSTAMP:${compact(new Date(Date.UTC(2026, 0, 1, 0, stamp)).toISOString())}`,
    `SUMMARY${mail.product === 'outlook' ? ';LANGUAGE=en-GB' : ''}:${title}`,
    time('DTSTART', start),
    time('DTEND', end),
    ...(rrule ? [`RRULE:${rrule}`] : []),
    ...(version.exdates ?? []).map((each) => time('EXDATE', each)),
    ...(date ? [time(version.onward ? 'RECURRENCE-ID;RANGE=THISANDFUTURE' : 'RECURRENCE-ID', date)] : []),
    `STATUS:${mail.method === 'CANCEL' ? 'CANCELLED' : 'CONFIRMED'}`,
    ...(version.more ?? []),
    ...own[mail.product],
    'BEGIN:VALARM\r\nDESCRIPTION:REMINDER\r\nTRIGGER;RELATED=START:-PT15M\r\nACTION:DISPLAY\r\nEND:VALARM',
    'END:VEVENT',
  ];
}

function multipart(kind: string, ...parts: string[]): string {
  const body = parts.map((part) => `--${kind}\r\n${part}\r\n`).join('');
  return `Content-Type: multipart/${kind}; boundary="${kind}"\r\n\r\n${body}--${kind}--`;
}

/** Outlook sends the calendar as one form of the body, Google also attaches it, and Apple only attaches it. */
function bodyOf({ product, method = 'REQUEST' }: Mail, calendar: string): string {
  const text = 'Content-Type: text/plain; charset=UTF-8\r\n\r\nYou are invited.';
  const type = `Content-Type: text/calendar; charset="UTF-8"; method=${method}`;
  const encoded = Buffer.from(calendar).toString('base64').replaceAll(/.{76}/g, '$&\r\n');
  const base64 = `Content-Transfer-Encoding: base64\r\n\r\n${encoded}`;
  const attached = `Content-Disposition: attachment; filename="invite.ics"\r\n${base64}`;
  if (product === 'outlook') return multipart('alternative', text, `${type}\r\n${base64}`);
  if (product === 'apple') return multipart('mixed', text, `${type}\r\n${attached}`);
  const forms = multipart('alternative', text, `${type}\r\nContent-Transfer-Encoding: 8bit\r\n\r\n${calendar}`);
  return multipart('mixed', forms, `Content-Type: application/ics; name="invite.ics"\r\n${attached}`);
}

export const passed = (domain: string): string =>
  `Authentication-Results: ${AUTHSERV_ID};\r\n\tdkim=pass (2048-bit key) header.d=${domain};\r\n\tdmarc=pass header.from=${domain}`;

/** An invitation as it lies in the mailbox. */
export function invitation(mail: Mail, ...versions: Version[]): string {
  const { product, from, method = 'REQUEST', headers = [passed(from.split('@')[1] ?? '')] } = mail;
  const events = versions.flatMap((version) => eventLines(mail, version));
  const heading = ['BEGIN:VCALENDAR', `METHOD:${method}`, `PRODID:${PRODUCTS[product]}`, 'VERSION:2.0'];
  const lines = [...heading, ...zoneLines(mail), ...events, 'END:VCALENDAR'];
  const calendar = `${lines.join('\r\n').replaceAll(/.{74}(?=.)/g, '$&\r\n ')}\r\n`;
  const google = ['Sender: Google Calendar <calendar-notification@google.com>', 'Auto-Submitted: auto-generated'];
  return [
    ...headers,
    ...(product === 'google' ? google : []),
    `From: Kim Doe <${from}>`,
    'To: colleague@firm.example',
    'Subject: Invitation',
    `Message-ID: <${randomUUID()}@firm.example>`,
    'MIME-Version: 1.0',
    bodyOf(mail, calendar),
  ].join('\r\n');
}
