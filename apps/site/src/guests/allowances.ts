import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import ipaddr from 'ipaddr.js';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { Problem } from '../http/problem.js';
import { Addresses } from '../subscriptions/addresses.js';

export const CALLS_A_MINUTE = 1200;
export const MAILS_AN_HOUR = { caller: 60, mailbox: 10, hotel: 1000 } as const;

const hourly = (points: number): RateLimiterMemory => new RateLimiterMemory({ points, duration: 3600 });

/** One line has a whole /64 of IPv6 to choose from. */
export function networkOf(ip: string): string {
  if (!ipaddr.isValid(ip)) return ip;
  const address = ipaddr.process(ip);
  return address.toByteArray().slice(0, 8).join('.');
}

/** name+anything@ reaches the same person. */
const mailboxOf = (email: string): string => email.replace(/\+[^@]*/, '');

async function spend(limiter: RateLimiterMemory, key: string, what: string): Promise<void> {
  try {
    await limiter.consume(key);
  } catch (used) {
    if (!(used instanceof RateLimiterRes)) throw used;
    const seconds = Math.max(1, Math.ceil(used.msBeforeNext / 1000));
    const wait = seconds > 60 ? `${Math.ceil(seconds / 60)} minutes` : 'a minute';
    throw new Problem(429, 'too-many-requests', `${what} Try again in ${wait}, or contact the hotel.`, {}, seconds);
  }
}

/** How much those who are not signed in may ask of this site. */
@Injectable()
export class Allowances {
  readonly #calls = new RateLimiterMemory({ points: CALLS_A_MINUTE, duration: 60 });
  readonly #ofCaller = hourly(MAILS_AN_HOUR.caller);
  readonly #ofMailbox = hourly(MAILS_AN_HOUR.mailbox);
  readonly #ofHotel = hourly(MAILS_AN_HOUR.hotel);

  constructor(private readonly addresses: Addresses) {}

  call(ip: string): Promise<void> {
    return spend(this.#calls, networkOf(ip), 'There have been too many requests from your network.');
  }

  /** The hotel's comes last, so that a caller who is refused does not use up everybody's. */
  async mail(ip: string, email: string, hotelId: string): Promise<void> {
    await spend(this.#ofCaller, networkOf(ip), 'Too many rooms have been asked for from your network.');
    await spend(this.#ofMailbox, this.addresses.guestAt(mailboxOf(email)), 'Too many links have gone to this address.');
    await spend(this.#ofHotel, hotelId, 'This hotel has too many requests just now.');
  }
}

/** Counts every call, before it is validated. */
@Injectable()
export class WithinAllowance implements CanActivate {
  constructor(private readonly allowances: Allowances) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    await this.allowances.call(context.switchToHttp().getRequest<FastifyRequest>().ip);
    return true;
  }
}
