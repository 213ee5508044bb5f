import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { apiKeyView, directoryQuery, newApiKey, pageOf } from '@roomlog/contracts';
import type { ApiKeyView, DirectoryQuery, NewApiKey, Page } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Gives, Writes } from '../http/openapi.js';
import { pageOfDirectory, sortedById } from '../http/paging.js';
import { invalid, Problem } from '../http/problem.js';
import { Desk } from '../requests/desk.js';
import type { AnswerBody } from '../requests/replies.js';
import { parseTime } from '../time/hotel-time.js';
import { isInCharge, requireInCharge } from '../users/charge.js';
import { ApiKeys, isApiKey } from './api-keys.js';

@ApiTags('API keys')
@Controller('api-keys')
export class ApiKeysController {
  constructor(
    private readonly desk: Desk,
    private readonly directory: DirectoryView,
    private readonly lookup: Lookup,
    private readonly keys: ApiKeys,
  ) {}

  @Post()
  @Access('administer')
  @Writes('Make a key for a program. Only this answer holds its secret', apiKeyView, 201)
  async createApiKey(@TheCall() call: Call, @Body({ schema: newApiKey }) body: NewApiKey): Promise<AnswerBody> {
    const { name, role, hotelId } = body;
    const grant = { role, hotelId };
    call.caller.requirePerson();
    requireInCharge(call.caller, [grant]);
    await this.lookup.filters({ hotelId }, call.caller);
    const expires = parseTime(body.expires, this.keys.zoneOf(hotelId), 'expires');
    if (expires <= Date.now()) throw invalid({ field: 'expires', message: 'must lie in the future' });
    return this.desk.ask(call, { type: 'CreateApiKey', grant, expires }, { name });
  }

  @Get()
  @Access('administer')
  @Gives('The keys that one looks after, expired ones too. With `retired`, the revoked ones', pageOf(apiKeyView))
  listApiKeys(@TheCall() { caller }: Call, @Query({ schema: directoryQuery }) query: DirectoryQuery): Page<ApiKeyView> {
    const keys = sortedById([...this.directory.state.users.values()].filter(isApiKey));
    const { items, next } = pageOfDirectory(keys, query, ({ roles }) => isInCharge(caller, roles));
    return { items: items.map((key) => this.keys.viewOf(key)), next };
  }

  @Delete(':id')
  @Access('administer')
  @Writes('Revoke a key at every site, which ends its streams. Its bookings stay', apiKeyView)
  async revokeApiKey(@TheCall() call: Call, @Param('id') id: string): Promise<AnswerBody> {
    const key = await this.keys.find(id);
    if (!key) throw new Problem(404, 'api-key-not-found', `There is no API key "${id}".`);
    requireInCharge(call.caller, key.roles);
    return this.desk.ask(call, { type: 'RetireUser', userId: id });
  }
}
