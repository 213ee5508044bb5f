import type { GuestRequestView, GuestWish } from '@roomlog/contracts';
import { expect } from 'vitest';
import type { MailServer, ReceivedMail } from '../system/mail-server.js';
import type { SiteHandle } from '../system/site-handle.js';

type Step = 'state' | 'confirm' | 'cancel';

export const linkIn = (mail: ReceivedMail | undefined): URL =>
  new URL(/\S+\/guest\/\S+/.exec(mail?.text ?? '')?.[0] ?? '');
export const tokenIn = (mail: ReceivedMail | undefined): string => linkIn(mail).hash.slice(1);

export const aWish = (fields: Partial<GuestWish>) => ({
  name: 'Grace Quillfeather',
  email: `guest-${crypto.randomUUID()}@guests.example`,
  phone: '+49 30 5550199',
  attendees: 6,
  purpose: 'Wake for a parrot',
  ...fields,
});

export const press = (site: SiteHandle, step: Step, token: string) =>
  site.anonymous.post(`/public/requests/${step}`).send({ token });

/** A step that must succeed. */
export async function follow(site: SiteHandle, step: Step, token: string): Promise<GuestRequestView> {
  const { status, body, text } = await press(site, step, token);
  expect(status, text).toBe(200);
  return body;
}

/** Asks for a room, and gives what comes by mail. */
export async function askAsGuest(site: SiteHandle, smtp: MailServer, fields: Partial<GuestWish>) {
  const wish = aWish(fields);
  const { status, text } = await site.anonymous.post('/public/requests').send(wish);
  expect(status, text).toBe(200);
  const [mail] = await smtp.received(wish.email);
  return { ...wish, mail, token: tokenIn(mail) };
}
