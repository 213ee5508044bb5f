import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { colleaguesQuery, pageOf, person, type ColleaguesQuery, type Page, type Person } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Gives } from '../http/openapi.js';
import { wordsOf } from '../search/words.js';
import { colleaguesAt } from './colleagues.js';

const LISTED = 100;

@ApiTags('Users')
@Controller('colleagues')
export class ColleaguesController {
  constructor(
    private readonly lookup: Lookup,
    private readonly directory: DirectoryView,
  ) {}

  @Get()
  @Access('serve')
  @Gives('By name, up to 100 of the users who may book at a hotel, and so may be booked for', pageOf(person))
  async findColleagues(
    @TheCall() { caller }: Call,
    @Query({ schema: colleaguesQuery }) { hotelId, q, ids }: ColleaguesQuery,
  ): Promise<Page<Person>> {
    await this.lookup.hotel(hotelId, caller, 'serve');
    const wanted = wordsOf(q);
    const only = ids?.split(',');
    const found = colleaguesAt(this.directory, hotelId)
      .filter(({ id }) => only?.includes(id) ?? true)
      .filter(({ name }) => wanted.every((part) => wordsOf(name).some((word) => word.includes(part))));
    return { items: found.toSorted((a, b) => a.name.localeCompare(b.name)).slice(0, LISTED), next: null };
  }
}
