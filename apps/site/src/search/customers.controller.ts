import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { customer, customersQuery, pageOf } from '@roomlog/contracts';
import type { Customer, CustomersQuery, Page } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { Lookup } from '../directory/lookup.js';
import { Gives } from '../http/openapi.js';
import { PersonalValues } from '../replica/personal-values.js';
import { customerTag } from './entry.js';
import { allOf, atHotels, customerMatch, tagged, type Match } from './match.js';
import { SearchIndex } from './search-index.js';

const HANDFUL = 6;
const BOOKINGS_A_ROUND = 50;

@ApiTags('Bookings')
@Controller('customers')
export class CustomersController {
  constructor(
    private readonly lookup: Lookup,
    private readonly index: SearchIndex,
    private readonly values: PersonalValues,
  ) {}

  @Get()
  @Access('view')
  @Gives('Up to six returning customers, the one with the latest booking first', pageOf(customer))
  async completeCustomer(
    @TheCall() { caller }: Call,
    @Query({ schema: customersQuery }) { q, hotelId }: CustomersQuery,
  ): Promise<Page<Customer>> {
    await this.lookup.filters({ hotelId }, caller);
    const hotels = hotelId ? [hotelId] : caller.hotelsWhere('view');
    const match = customerMatch(q, caller);
    return { items: await this.#distinct(hotels === 'all' ? match : allOf([match, atHotels(hotels)])), next: null };
  }

  /** Each round leaves out those already found, so that a regular does not crowd out the rest. */
  async #distinct(match: Match): Promise<Customer[]> {
    const database = await this.index.current();
    const found = new Map<string, Customer>();
    for (let round = 0; round < HANDFUL && found.size < HANDFUL; round++) {
      const rows = await database.read<{ id: string }>(
        `SELECT customerValue AS id FROM words CROSS JOIN entry ON key = words.rowid
         WHERE words MATCH ? ORDER BY words.rowid DESC LIMIT ${BOOKINGS_A_ROUND}`,
        [`${match} NOT ${tagged(...[...found.values()].map(customerTag))}`],
      );
      const values = await this.values.read(rows.map(({ id }) => id));
      for (const each of rows.flatMap(({ id }) => values.get(id)?.customer ?? [])) {
        // Namesakes who gave only an address must not get each other's mail.
        const identity = customerTag(each) + (each.phone || each.idNumber ? '' : (each.email?.toLowerCase() ?? ''));
        if (!found.has(identity)) found.set(identity, each);
      }
      if (rows.length < BOOKINGS_A_ROUND) break;
    }
    return [...found.values()].slice(0, HANDFUL);
  }
}
