import { Injectable } from '@nestjs/common';
import type { Customer, PeopleFound } from '@roomlog/contracts';
import { masked } from '../access/privacy.js';
import { DirectoryView } from '../directory/directory-view.js';
import { visitIdOf } from '../replica/safe.js';
import { digitsOf, LEAST_DIGITS, wordsOf } from '../search/words.js';
import { personIn, Records } from './records.js';

const MOST = 100;

const squeezed = (text: string): string => wordsOf(text).join('');

function matching(q: string): (person: Customer) => boolean {
  const [words, whole] = [wordsOf(q), squeezed(q)];
  // With or without the zero that a country code replaces.
  const digits = /\p{L}/u.test(q) ? '' : digitsOf(q).replace(/^0+/, '');
  return ({ name, email = '', phone = '', idNumber = '' }) => {
    const own = wordsOf(`${name} ${email}`);
    if (
      words.length > 0 &&
      words.every((word) => own.some((each) => each.startsWith(word) || (each.includes(' ') && each.includes(word))))
    )
      return true;
    const number = digits.length >= LEAST_DIGITS ? digitsOf(phone).replace(/^0+/, '') : '';
    if (number.length >= LEAST_DIGITS && (number.includes(digits) || digits.endsWith(number))) return true;
    return idNumber !== '' && squeezed(idNumber) === whole;
  };
}

@Injectable()
export class People {
  constructor(
    private readonly directory: DirectoryView,
    private readonly records: Records,
  ) {}

  /** By any words of a name or an address, a phone, or a whole ID number. */
  async search(q: string): Promise<PeopleFound> {
    const isMeant = matching(q);
    const found = new Map<string, { customer: Customer; about: Set<string> }>();
    let more = false;
    await this.records.each(({ about, value }) => {
      const customer = personIn(value);
      if (!customer || !isMeant(customer)) return;
      const key = this.records.keyOf(customer);
      if (!found.has(key) && found.size === MOST) more = true;
      else found.set(key, { customer, about: (found.get(key)?.about ?? new Set<string>()).add(about) });
    });
    const users = Array.from(this.directory.people(), (user) => this.directory.viewOf(user)).filter(
      ({ name, username, email }) => isMeant({ name: `${name} ${username}`, email }),
    );
    return {
      customers: Array.from(found, ([key, { customer, about }]) => {
        const visits = [...about].filter((each) => visitIdOf(each)).length;
        return { ...masked(customer), key, bookings: about.size - visits, visits: visits || undefined };
      }),
      users: users.slice(0, MOST),
      more: more || users.length > MOST,
    };
  }
}
